package traffic

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// offline returns a watcher that watches nothing. Its cluster serves a few kinds.
func offline(t *testing.T, manifests ...*kube.Object) *record.Watcher {
	t.Helper()
	verbs := []string{"list", "delete"}
	server := &fake.FakeDiscovery{Fake: &clienttesting.Fake{}}
	server.Resources = []*metav1.APIResourceList{{GroupVersion: "a.org/v1", APIResources: []metav1.APIResource{
		{Name: "subnets", Kind: "Subnet", Verbs: verbs, Categories: []string{"managed"}},
		{Name: "providerconfigs", Kind: "ProviderConfig", Verbs: verbs, Categories: []string{"crossplane", "provider"}},
	}}}
	c := &cluster.Cluster{Discovery: server}
	if _, _, err := c.KindOf(schema.GroupVersionKind{Group: "a.org", Version: "v1", Kind: "Subnet"}); err != nil {
		t.Fatal(err)
	}
	return record.NewWatcher(t.Context(), c, scenario.Scenario{Manifests: manifests}, "run", nil)
}

func TestAnInterceptTakesTheWritesThatItNames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		i := NewInterceptor(offline(t), false)
		i.Attach(&proxy.Proxy{})
		i.Set(
			scenario.Intercept{
				Group: "a.org", Resource: "things/status", Nth: 2, For: 1500 * time.Millisecond, Refuse: 500,
			}, false)
		got := ""
		for range 6 {
			for _, w := range []proxy.Write{
				{Group: "a.org", Resource: "things"}, {Group: "a.org", Resource: "things/status"},
				{Group: "b.org", Resource: "things/status"},
			} {
				fault, _ := i.saw(w)
				if fault == nil {
					got += "."
				} else {
					got += "x"
				}
			}
			time.Sleep(time.Second)
		}
		if got != "....x..x.........." || i.Hits() != 2 {
			t.Errorf("it took %s", got)
		}
	})
}

func TestAnInterceptTellsApartKindsWithOneName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		i := NewInterceptor(offline(t), false)
		i.Attach(&proxy.Proxy{})
		step := scenario.Intercept{Kind: "Subnet", Object: "x", Refuse: 500}
		for name, write := range map[string]func(kind string) proxy.Write{
			"a resource": func(kind string) proxy.Write {
				return proxy.Write{Group: "a.org", Resource: strings.ToLower(kind) + "s/status", Target: proxy.Target{Name: "x"}}
			},
			"a usage": func(kind string) proxy.Write {
				return proxy.Write{Resource: "usages", Target: proxy.Target{Name: "uid", Owner: "x", OwnerKind: kind}}
			},
		} {
			i.Set(step, false)
			other, _ := i.saw(write("VPC"))
			own, ended := i.saw(write("Subnet"))
			ended(500)
			writes := i.watcher.History().Writes
			if last := writes[len(writes)-1]; other != nil || own == nil || last.Nth != 1 {
				t.Errorf("%s: the VPC met %v, and the Subnet %v in %+v", name, other, own, last)
			}
		}
		i.Set(step, true)
		other := i.sawCall(&history.Call{Name: "Tag", Moment: history.Moment{Object: kube.Key{Kind: "VPC", Name: "x"}}})
		own := i.sawCall(&history.Call{Name: "Tag", Moment: history.Moment{Object: kube.Key{Kind: "Subnet", Name: "x"}}})
		if other != nil || own == nil {
			t.Errorf("a call: the VPC met %v, and the Subnet %v", other, own)
		}
	})
}
