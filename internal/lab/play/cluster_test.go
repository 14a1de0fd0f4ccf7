package play

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func TestAKindsNewestVersionIsItsPrimaryOne(t *testing.T) {
	server := &fake.FakeDiscovery{Fake: &clienttesting.Fake{}}
	for _, version := range []string{"v1alpha1", "v1beta1", "v1alpha2"} {
		server.Resources = append(server.Resources, &metav1.APIResourceList{
			GroupVersion: "a.org/" + version,
			APIResources: []metav1.APIResource{{Name: "things", Kind: "Thing", Verbs: []string{"list", "delete"}}},
		})
	}
	c := &Cluster{discovery: server}
	err := c.discover()
	if got := c.primaryKinds(func(kind) bool { return true }); err != nil || len(got) != 1 || got[0].Version != "v1beta1" {
		t.Errorf("got %v, and %v", got, err)
	}
}

func TestAnEventThatComesLateKeepsItsOwnTime(t *testing.T) {
	w := newPlayer(t.Context(), &Cluster{}, scenario.Scenario{}, Options{}).watcher
	w.cluster.Plane = &plane.Plane{Provider: &plane.Provider{}}
	w.reported(&kube.Object{Object: map[string]any{
		"reason": "CreatedExternalResource", "lastTimestamp": time.Now().Add(-time.Minute).Format(time.RFC3339),
	}}, kube.Key{}, 1)
	if got := w.sofar().Operations; len(got) != 1 || got[0].Seconds > -50 {
		t.Errorf("got %v", got)
	}
}
