package cluster

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

func TestALabelAloneMakesNothingTheRuns(t *testing.T) {
	l := NewOwnership("run", Backend{TypeLabel: names.TypeLabel, OwnerAnnotation: names.CreatedForAnnotation})
	l.Claim(kube.Key{Kind: "Namespace", Name: "own"})
	l.Claim(kube.Key{Kind: "ConfigMap", Namespace: "default", Name: "a"})
	const label = "labels: {" + names.RunLabel + ": run"
	for _, c := range []struct {
		manifest string
		want     bool
	}{
		{"Namespace, metadata: {name: own, " + label + "}}", true},
		{"Namespace, metadata: {name: theirs, " + label + "}}", false},
		{"ConfigMap, metadata: {namespace: default, name: a, " + label + "}}", true},
		{"ConfigMap, metadata: {namespace: default, name: a}", false},
		{"Secret, metadata: {namespace: default, name: a}", false},
		{"Secret, metadata: {namespace: own, name: b}", true},
		{"ConfigMap, metadata: {name: c, " + label + ", " + names.TypeLabel + ": x}}", true},
		{"Secret, metadata: {namespace: default, name: b, ownerReferences: " +
			"[{apiVersion: v1, kind: ConfigMap, name: a, controller: true}]}", true},
		{"Secret, metadata: {namespace: default, name: b, ownerReferences: " +
			"[{apiVersion: v1, kind: Pod, name: a, controller: true}]}", false},
	} {
		manifest, want := c.manifest, c.want
		objects, err := kube.Decode([]byte("{apiVersion: v1, kind: " + manifest + "}"))
		if err != nil {
			t.Fatal(err)
		}
		if objects[0].SetUID(uuid.NewUUID()); l.Owns(objects[0]) != want {
			t.Errorf("%s: want %t", manifest, want)
		}
	}
}
