package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestAMapRoundTripsOrIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	for field, kind := range map[string]rig.Kind{
		"tags": rig.ID, "triggers": {GVK: rig.Resource.GVK, Namespaced: true, Required: "tags: {}"}, "keepers": rig.Pet,
	} {
		t.Run(field, func(t *testing.T) {
			t.Parallel()
			tenant := r.Tenant(t, kind, "{}")
			for entry, refusal := range map[[2]string]string{
				{"#", "3"}: `key "#"`, {"%", "3"}: `key "%"`, {"a.#", "3"}: `key "a.#"`, {"", "a"}: `key ""`,
				{"e\u0301", "a"}: "decomposed", {"a", "e\u0301"}: "decomposed",
				{"a", `${upper("a")}`}: "function call", {"a", strings.Repeat("x", 900_000)}: "room for at most",
				{"a.b/c", "é"}: "", {"#1", "100%"}: "", {"a b", ""}: "", {"é", "${a}\n"}: "", {"0", "true"}: "",
			} {
				b, err := json.Marshal(map[string]string{entry[0]: entry[1]})
				rig.Must(t, err)
				resource := tenant.AddWith("", "", fmt.Sprintf("%s: %s", field, b))
				if refusal != "" {
					resource.Says("Synced", "False", "InvalidConfiguration", refusal)
					resource.HasExternals(0)
				} else {
					resource.Await("observed with "+string(b), func(o *kube.Object) bool {
						value, _ := kube.Field(o, "status", "atProvider", field, entry[0])
						return crossplane.Healthy(o) && value == entry[1]
					})
				}
				resource.Delete()
				resource.Gone()
			}
		})
	}
}

func TestAPasswordThatTheBackendHasLostIsNotBlanked(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	tenant := r.Tenant(t, rig.Password, "{}")
	resource := tenant.AddWith("", "writeConnectionSecretToRef: {name: out}", "")
	secret := r.Handle(t, kube.Named(kube.Secret, tenant.Name, "out"))
	resource.Healthy()
	password := func(o *kube.Object) string { return kube.String(o, "data", "password") }
	before := password(secret.Await("written", func(o *kube.Object) bool { return password(o) != "" }))
	resource.HasExternals(1)[0].Patch("{data: {result: null}}")
	resource.Poke()
	if resource.Says("Synced", "False", "has lost its result"); password(secret.Now()) != before {
		t.Error("the connection Secret has changed")
	}
	resource.Delete()
	resource.Gone()
	resource.HasExternals(0)
}

func TestAFamilyInBothAPIs(t *testing.T) {
	t.Parallel()
	for _, kind := range []rig.Kind{rig.Resource, rig.Resource.ClusterScoped()} {
		t.Run(kind.String(), func(t *testing.T) {
			t.Parallel()
			tenant := rig.Shared(t).Tenant(t, kind, "{}")
			tenant.AddWith("", "", "parent: nobody").Says("Synced", `the parent "nobody" does not exist`)
			parent := tenant.AddWith("", "", "name: "+tenant.Name)
			parent.Await("named", func(o *kube.Object) bool {
				return kube.Annotation(o, crossplane.ExternalName) == tenant.Name
			})
			tenant.AddWith("", "", "name: "+tenant.Name).Says("Synced", "AlreadyExists")
			child := tenant.AddWith("", "", "parentRef: {name: "+parent.GetName()+"}")
			child.Healthy()
			parent.Delete()
			parent.Says("Synced", "DependencyViolation")
			child.Delete()
			child.Gone()
			tenant.Set("{track: Fixed}") // Any edit cuts the backoff short.
			parent.Gone()
			parent.HasExternals(0)
		})
	}
}
