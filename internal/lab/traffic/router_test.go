package traffic

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
)

// routed returns the router of a run with a config that names a cloud, and two resources that use it.
func routed(t *testing.T, cloud *httptest.Server) (*Router, []*kube.Object) {
	t.Helper()
	manifests, err := kube.Decode([]byte(`
{apiVersion: a.org/v1, kind: ProviderConfig, metadata: {name: default}, spec: {url: "https://cloud.example.org/v1"}}
---
{apiVersion: a.org/v1, kind: Subnet, metadata: {name: a}, spec: {}}
---
{apiVersion: a.org/v1, kind: Subnet, metadata: {name: b}, spec: {}}`))
	if err != nil {
		t.Fatal(err)
	}
	address, err := url.Parse(cloud.URL)
	if err != nil {
		t.Fatal(err)
	}
	w := offline(t, manifests...)
	w.Cluster.Cloud = &cluster.Cloud{Forwarder: proxy.NewForwarder(address), Spelled: "https://cloud.example.org"}
	return NewRouter(NewCallLog(NewInterceptor(w, false)), ""), manifests
}

func TestEachResourceGetsAnAddressOfItsOwn(t *testing.T) {
	cloud := httptest.NewServer(http.NotFoundHandler())
	defer cloud.Close()
	r, manifests := routed(t, cloud)
	var created []*kube.Object
	for _, o := range manifests {
		objects, err := r.Route(o)
		if err != nil {
			t.Fatal(err)
		}
		created = append(created, objects...)
	}
	if len(created) != 4 {
		t.Fatalf("got %v", created)
	}
	first, second := kube.String(created[0], "spec", "url"), kube.String(created[2], "spec", "url")
	usesCopy := kube.String(created[3], "spec", "providerConfigRef", "name") == created[2].GetName()
	isRouted := strings.HasPrefix(first, "http://127.0.0.1:") && strings.HasSuffix(second, "/v1")
	if first == second || !isRouted || !usesCopy {
		t.Errorf("got %v", created)
	}
}

func TestWhatTheHistoryHasOfACall(t *testing.T) {
	cloud := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/drops":
			panic(http.ErrAbortHandler)
		case "/gateway":
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	defer cloud.Close()
	r, manifests := routed(t, cloud)
	address, err := r.Address(kube.KeyOf(manifests[1]))
	if err != nil {
		t.Fatal(err)
	}
	post := func(path, body string) history.Call {
		before := len(r.watcher.History().Calls)
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address+path, strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		r.watcher.Patience = time.Minute
		isRecorded := func() (bool, error) { return len(r.watcher.History().Calls) > before, nil }
		if err := r.watcher.Until(t.Context(), "the call", isRecorded); err != nil {
			t.Fatal(err)
		}
		return r.watcher.History().Calls[before]
	}
	first := post("/things", `{"password": "hunter22", "clientToken": "a"}`)
	if again := post("/things", `{"password": "hunter22", "clientToken": "b"}`); again.Request != first.Request {
		t.Errorf("a retry has another checksum: %+v", again)
	}
	if other := post("/things", `{"password": "other"}`); other.Request == first.Request {
		t.Errorf("another request has the same checksum: %+v", other)
	}
	if strings.Contains(fmt.Sprint(r.watcher.History()), "hunter22") {
		t.Error("the history has a value of a request")
	}
	if got := post("/drops", ""); !got.Unanswered || got.Code != 0 {
		t.Errorf("the proxy's 502 is taken for the cloud's: %+v", got)
	}
	if got := post("/gateway", ""); got.Unanswered || got.Code != http.StatusBadGateway {
		t.Errorf("the cloud's own 502 is lost: %+v", got)
	}
}

func TestCredentialsGetTheRunsAccount(t *testing.T) {
	cloud := httptest.NewServer(http.NotFoundHandler())
	defer cloud.Close()
	r, _ := routed(t, cloud)
	r.account = "123456789012"
	encoded := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	secret := kube.Named(kube.Secret, "default", "keys")
	secret.Object["data"] = map[string]any{"ini": encoded("id = AKIA${Account}X")}
	secret.Object["stringData"] = map[string]any{"id": "${Account}"}
	got, err := r.Route(secret)
	if err != nil || len(got) != 1 {
		t.Fatal(got, err)
	}
	isFilled := kube.String(got[0], "data", "ini") == encoded("id = AKIA123456789012X")
	if !isFilled || kube.String(got[0], "stringData", "id") != r.account {
		t.Errorf("got %v", got[0])
	}
}
