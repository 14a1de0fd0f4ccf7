package admission

import (
	"fmt"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
)

const crd = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.a.org}
spec:
  group: a.org
  names: {kind: Thing}
  scope: Cluster
  versions:
  - {name: v0, served: false}
  - name: v1
    served: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-validations:
            - {rule: "self.policy != 'Create' || has(self.size)", message: size is required}
            properties:
              policy: {type: string, default: Create, enum: [Create, Observe]}
              size: {type: integer}
              zones: {type: array, items: {type: string}, x-kubernetes-list-type: set}
`

func TestAnObjectIsRefusedAsByTheAPIServer(t *testing.T) {
	crds, err := kube.Decode([]byte(crd))
	if err != nil {
		t.Fatal(err)
	}
	v := NewValidator(crds)
	for _, c := range []struct{ version, metadata, spec, want string }{
		{"v1", "name: a", "size: 1", ""},
		{"v1", "name: a", "policy: Observe, size: null", ""},
		{"v1", "generateName: a-", "size: 1", ""},
		{"v1", "name: a", "", "size is required"},
		{"v1", "name: a", "size: big", "must be of type integer"},
		{"v1", "name: a", "size: 1, policy: Other", "Unsupported value"},
		{"v1", "name: a", "size: 1, zones: [a, a]", "Duplicate value"},
		{"v1", "name: a", "sise: 1", `unknown field "spec.sise"`},
		{"v1", "name: a, label: {}", "size: 1", `unknown field "metadata.label"`},
		{"v1", "name: a, labels: {a: 1}", "size: 1", "cannot unmarshal number"},
		{"v1", "name: A_b", "size: 1", "metadata.name"},
		{"v0", "name: a", "", "no matches for kind"},
		{"v2", "name: a", "", "no matches for kind"},
	} {
		objects, err := kube.Decode(fmt.Appendf(nil, "{apiVersion: a.org/%s, kind: Thing, metadata: {%s}, spec: {%s}}",
			c.version, c.metadata, c.spec))
		if err != nil {
			t.Fatal(err)
		}
		err = v.Create(t.Context(), objects[0])
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}
