package cluster

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery/fake"
	clienttesting "k8s.io/client-go/testing"
)

func TestAKindsNewestVersionIsItsPrimaryOne(t *testing.T) {
	server := &fake.FakeDiscovery{Fake: &clienttesting.Fake{}}
	for _, version := range []string{"v1alpha1", "v1beta1", "v1alpha2"} {
		server.Resources = append(server.Resources, &metav1.APIResourceList{
			GroupVersion: "a.org/" + version,
			APIResources: []metav1.APIResource{{Name: "things", Kind: "Thing", Verbs: []string{"list", "delete"}}},
		})
	}
	c := &Cluster{Discovery: server}
	err := c.discover()
	if got := c.PrimaryKinds(func(Kind) bool { return true }); err != nil || len(got) != 1 || got[0].Version != "v1beta1" {
		t.Errorf("got %v, and %v", got, err)
	}
}
