package fix

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// These tests need a change at one exact request, which a real API server cannot be made to give.

var things = graph.Kind{Group: "a.org", Version: "v1", Resource: "things", Name: "Thing", Namespaced: true}

func node(k graph.Kind, namespace, name string) *graph.Node {
	o := kube.Named(schema.GroupVersionKind{Group: k.Group, Version: k.Version, Kind: k.Name}, namespace, name)
	o.SetUID(types.UID("uid-" + name))
	return &graph.Node{Object: o, Kind: k}
}

func answering(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprint(w, body)
	}
}

// apply gives each variable the value "same".
func apply(t *testing.T, api http.Handler, actions ...Action) error {
	t.Helper()
	server := httptest.NewServer(api)
	defer server.Close()
	return Plan{Actions: actions}.Apply(t.Context(), &rest.Config{Host: server.URL, QPS: -1},
		Options{Getenv: func(string) string { return "same" }, Progress: func(string) {}})
}

func TestAKindThatGoesWhileTheNamespaceIsListed(t *testing.T) {
	// Discovery names the kind so many times, though each list of it fails.
	for times, wantDeleted := range map[int32]bool{1: true, 1000: false} {
		var named atomic.Int32
		var deleted atomic.Bool
		api := http.NewServeMux()
		api.Handle("POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
			answering(`{"apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectAccessReview",
				"status": {"allowed": true}}`))
		api.Handle("GET /api", answering(`{"versions": []}`))
		api.HandleFunc("GET /apis", func(w http.ResponseWriter, r *http.Request) {
			groups := `{"name": "a.org", "versions": [{"groupVersion": "a.org/v1", "version": "v1"}]}`
			if named.Add(1) > times {
				groups = ""
			}
			answering(`{"groups": [`+groups+`]}`)(w, r)
		})
		api.Handle("GET /apis/a.org/v1", answering(`{"groupVersion": "a.org/v1",
			"resources": [{"name": "things", "kind": "Thing", "namespaced": true, "verbs": ["list", "delete"]}]}`))
		api.HandleFunc("DELETE /api/v1/namespaces/team", func(http.ResponseWriter, *http.Request) { deleted.Store(true) })

		err := apply(t, api, Reopen{Name: "team", Namespace: node(graph.Namespaces, "", "team")})
		if deleted.Load() != wantDeleted || strings.Contains(fmt.Sprint(err), "could not be listed") == wantDeleted {
			t.Errorf("named %d times, deleted is %t, with %v", times, deleted.Load(), err)
		}
		if named.Load() < 2 {
			t.Errorf("named %d times, it has not looked again", times)
		}
	}
}

func TestAResourceThatGoesBeforeItIsWoken(t *testing.T) {
	var woken atomic.Bool
	const path = " /apis/a.org/v1/namespaces/team/things/"
	exists := answering(`{"apiVersion": "meta.k8s.io/v1", "kind": "PartialObjectMetadata"}`)
	api := http.NewServeMux()
	api.HandleFunc("PATCH"+path+"stays", func(w http.ResponseWriter, r *http.Request) {
		woken.Store(true)
		exists(w, r)
	})
	api.Handle("GET"+path+"stored", exists)
	api.Handle("PATCH"+path+"stored", http.NotFoundHandler())

	err := apply(t, api, Wake{Objects: []*graph.Node{node(things, "team", "gone"), node(things, "team", "stays")}})
	if err != nil || !woken.Load() {
		t.Errorf("woken is %t, with %v", woken.Load(), err)
	}
	if apply(t, api, Wake{Objects: []*graph.Node{node(things, "team", "stored")}}) == nil {
		t.Error("a failed write to an object that is still stored counts as done")
	}
}

func TestTwoResourcesDoNotGetOneExternalName(t *testing.T) {
	naming := func(name string, number int) Action {
		return SetExternalName{
			Object: node(things, name, name), Name: &Input{Sort: "EXTERNAL_NAME", Number: number},
			Holder: func(string) *graph.Node { return nil },
		}
	}
	api := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("it sent %s %s", r.Method, r.URL) })
	if err := apply(t, api, naming("a", 1), naming("b", 2)); !strings.Contains(fmt.Sprint(err), "would both get") {
		t.Errorf("got %v", err)
	}
}
