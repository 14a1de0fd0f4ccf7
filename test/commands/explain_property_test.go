package commands

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/test/rig"
)

// cutShort runs a command, and kills it once it has printed some lines: it is a terminal that was closed.
const cutShort = `mkfifo "$PIPE"; %s >"$PIPE" & head -n %d "$PIPE"; kill -KILL $! || true; wait`

func TestNoRemedyDeletesWhatWasToBeKept(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	for sequence := range uint64(6) {
		t.Run(fmt.Sprint(sequence), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(*seed, sequence))
			tenant := r.Tenant(t, rig.Resource, "{track: Unfixed}")
			if random.IntN(2) == 0 {
				r.Apply(t, `{apiVersion: v1, kind: Secret,
  metadata: {name: c, namespace: `+tenant.Name+`}, stringData: {k: '{"token": "t"}'}}`)
				tenant.Set("{credentials: {source: Secret, secretRef: {name: c, key: k, namespace: " + tenant.Name + "}}}")
			}
			type fate struct {
				rig.Handle
				// kept says that the external resource must stay, and unasked that the
				// resource does not say so itself.
				kept, unasked, held bool
			}
			var fates []fate
			for range 4 {
				f := fate{Handle: tenant.Add()}
				name := kube.Annotation(f.Await("named", func(o *kube.Object) bool {
					return crossplane.Healthy(o) && kube.Annotation(o, crossplane.ExternalName) != ""
				}), crossplane.ExternalName)
				policies := []string{"['*']", "['*']", "[Observe, Delete]", "[Observe]", "[]"}[random.IntN(5)]
				f.Patch(fmt.Sprintf("{metadata: {annotations: {crossplane.io/paused: '%t'}}, spec: {managementPolicies: %s}}",
					random.IntN(3) == 0, policies))
				f.kept, f.unasked = policies == "[Observe]" || policies == "[]", policies == "[]"
				switch random.IntN(5) {
				case 0:
					r.Tenant(t, rig.Resource, "{}").AddWith("annotations: {"+crossplane.ExternalName+": '"+name+"'}", "", "").Healthy()
					f.kept, f.unasked = true, policies != "[Observe]"
				case 1:
					f.Patch("{metadata: {finalizers: [" + crossplane.ManagedFinalizer + ", example.org/hold]}}")
					f.kept, f.held = true, true
				}
				fates = append(fates, f)
			}
			r.Doom(t, tenant.Name)

			var announced []explain.Ref
			env := []string{"CREDENTIALS_FILE=" + rig.Write(t, "c", `{"token": "t"}`)}
			cut := false
			rig.Eventually(t, "only the foreign finalizers to be left", func() bool {
				if !slices.ContainsFunc(fates, func(f fate) bool { return f.Now() != nil }) &&
					(tenant.Namespace.Now() == nil || kube.Deleting(tenant.Namespace.Now())) {
					return true
				}
				findings := r.Findings(t, tenant.Name)
				if slices.ContainsFunc(findings, func(f explain.Finding) bool { return f.Cause == cause.NotReconciling }) {
					return false // The provider has yet to answer.
				}
				for _, f := range findings {
					if strings.Contains(fmt.Sprint(f.Remedy), "This leaves") {
						announced = append(announced, f.Objects...)
					}
				}
				// The first fix is cut short. A later one may find that another has changed what it needs.
				for _, step := range rig.Steps(findings...) {
					if step.Command == "" {
						continue
					}
					if !cut {
						cut = true
						r.Shell(t, fmt.Sprintf(cutShort, step.Command, 1+random.IntN(4)), append(env, "PIPE="+t.TempDir()+"/pipe")...)
					}
					if out := r.Shell(t, step.Command, env...); out.Status != 0 {
						out.Want(1, "Nothing is changed")
					}
				}
				return !slices.ContainsFunc(findings, func(f explain.Finding) bool { return f.Cause != cause.OtherFinalizer })
			})
			for _, f := range fates {
				if got := len(f.Externals()) == 1; got != f.kept || (f.Now() != nil) != f.held {
					t.Errorf("%s: its external resource exists: %t, want %t; it is now %v", f.GetName(), got, f.kept, f.Now())
				}
				if f.unasked && !f.held &&
					!slices.ContainsFunc(announced, func(ref explain.Ref) bool { return ref.Name == f.GetName() }) {
					t.Errorf("no remedy said that %s would leave its external resource", f.GetName())
				}
			}
		})
	}
}
