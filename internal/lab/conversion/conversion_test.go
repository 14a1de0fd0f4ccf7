package conversion

import (
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

func decode(t *testing.T, stream string) []*kube.Object {
	t.Helper()
	objects, err := kube.Decode([]byte("---\n" + stream))
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.a.org},
  spec: {group: a.org, names: {kind: Thing}, versions: [{name: v1, served: true, storage: true},
    {name: v2, served: true, schema: {openAPIV3Schema: {properties: {spec: {type: object, properties: {
      rules: {type: array, items: {type: object, properties: {port: {type: integer, minimum: 80}}}},
      tags: {type: object, additionalProperties: {type: string}}, raw: {x-kubernetes-preserve-unknown-fields: true},
      mode: {type: string, enum: [a, b]}, watch: {type: boolean, default: false}}}}}}}]}}`

func TestWhatTheCRDsAloneShow(t *testing.T) {
	manifest := decode(t, `{apiVersion: a.org/v2, kind: Thing, metadata: {name: x},
  spec: {rules: [{port: 80}], tags: {a: b}, raw: {a: b}, misspelt: 1}}`)[0]
	for _, c := range []struct{ old, now, cause, words string }{
		{"watch:", "other:", "", ""},
		{"port:", "number:", FieldGone, "sets spec.rules[0].port, which"},
		{"v2, served: true", "v2, served: false", VersionGone, "a.org/v2"},
		{"kind: Thing", "kind: Other", VersionGone, "a.org/v2"},
		{"name: v1,", "name: v3,", StoredVersion, "stored as v1"},
	} {
		found := append(Lacks(manifest, decode(t, crd), decode(t, strings.Replace(crd, c.old, c.now, 1))), Finding{})
		if found[0].Cause != c.cause || !strings.Contains(found[0].Evidence, c.words) || len(found) > 2 {
			t.Errorf("%+v gives %+v", c, found)
		}
	}
}

func TestASeededObjectHasEachFieldAndNoDefault(t *testing.T) {
	spec := crossplane.SchemaOf(decode(t, crd)[0], "v2").At("spec")
	for seed, mode := range []string{"a", "b", "a"} {
		o := &kube.Object{Object: map[string]any{"spec": fill(spec, seed)}}
		got := kube.Leaves(o.Object["spec"], "")
		if got[".rules[0].port"] != "81" || got[".watch"] != "true" || got[".mode"] != mode || got[".tags.sample"] == "" ||
			len(unknownFields(o.Object["spec"], spec, "")) > 0 {
			t.Errorf("seed %d gives %v", seed, got)
		}
		if !remove(o, "spec.rules[0].port") || remove(o, "spec.rules[0].port") || !remove(o, "spec.rules") {
			t.Errorf("after the removals it is %v", o)
		}
	}
}
