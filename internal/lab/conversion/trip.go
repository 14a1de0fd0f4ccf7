package conversion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// seeds is how many objects are filled from the schema of each version.
const seeds = 4

// A Tester sends objects through each version of their CRDs. They are paused, and name a config
// that does not exist, so no provider acts on them.
type Tester struct {
	Client client.Client
	CRDs   []*kube.Object

	made   int
	filled []*kube.Object
}

// An Outcome is what the round trips of one example have shown.
type Outcome struct {
	OneVersion bool
	Trips      int
	Findings   []Finding
	// Untried says what could not be tried, and why.
	Untried []string
}

// Try tries an example and, for the first of each kind, objects that are filled from the schema of each version.
func (t *Tester) Try(ctx context.Context, example *kube.Object) (out Outcome, err error) {
	crd := crdOf(example, t.CRDs)
	versions := crossplane.Versions(crd, "served")
	if len(versions) < 2 {
		return Outcome{OneVersion: true}, nil
	}
	own := &kube.Object{Object: kube.MapStrings(example.Object, func(_ []string, s string) string {
		return placeholders.ReplaceAllString(scenario.Unmask(s), "sample")
	})}
	t.trips(ctx, &out, example.GetKind()+" "+example.GetName(), []*kube.Object{own}, versions, false)
	if slices.Contains(t.filled, crd) {
		return out, ctx.Err()
	}
	t.filled = append(t.filled, crd)
	for _, version := range versions {
		var objects []*kube.Object
		for seed := range seeds {
			o := kube.Named(crossplane.KindOf(crd).WithVersion(version), example.GetNamespace(), "")
			o.Object["spec"] = fill(crossplane.SchemaOf(crd, version).At("spec"), seed)
			remove(o, "spec.managementPolicies") // The runtime takes only some of their combinations.
			objects = append(objects, o)
		}
		t.trips(ctx, &out, "a seeded "+example.GetKind()+", with each field of the schema,", objects, versions, true)
	}
	return out, ctx.Err()
}

var placeholders = regexp.MustCompile(`\$\{(Run|Rand\.\w+)\}`)

// trips sends some objects of one version through each other version.
func (t *Tester) trips(
	ctx context.Context, out *Outcome, what string, objects []*kube.Object, versions []string, seeded bool,
) {
	home := objects[0].GroupVersionKind().Version
	for _, via := range slices.DeleteFunc(slices.Clone(versions), func(v string) bool { return v == home }) {
		var lost []string
		var refusal, untried error
		tried := 0
		for _, o := range objects {
			stored, err := t.create(ctx, o, seeded)
			if err != nil {
				untried = err
				continue
			}
			fields, err := t.trip(ctx, stored, via)
			tried++
			lost = append(lost, fields...)
			refusal = cmp.Or(refusal, err)
			t.delete(ctx, stored)
		}
		out.Trips += tried
		if tried == 0 {
			out.Untried = append(out.Untried, fmt.Sprintf("%s could not be made in %s: %v", what, home, untried))
		}
		if refusal != nil && !seeded {
			out.Findings = append(out.Findings, Finding{Refuses, "An object cannot be read or written through another version",
				fmt.Sprintf("%s in %s cannot be labelled through %s: %v", what, home, via, refusal)})
		} else if refusal != nil { // The webhook may be right to refuse values that no user would give.
			out.Untried = append(out.Untried,
				fmt.Sprintf("%s in %s could not be labelled through %s: %v", what, home, via, refusal))
		}
		if len(lost) > 0 {
			out.Findings = append(out.Findings, Finding{DropsField, "A write through another version loses fields",
				fmt.Sprintf("%s in %s loses %s when it is labelled through %s.",
					what, home, strings.Join(slices.Compact(slices.Sorted(slices.Values(lost))), ", "), via)})
		}
	}
}

// create returns an object as it was sent, with its defaults. From a seeded one it takes the
// fields that the API server refuses, since a schema's patterns and rules cannot be met by chance.
func (t *Tester) create(ctx context.Context, manifest *kube.Object, seeded bool) (*kube.Object, error) {
	t.made++
	o := kube.Named(manifest.GroupVersionKind(), "", fmt.Sprint("conversion-", t.made))
	if manifest.GetNamespace() != "" {
		o.SetNamespace("default")
	}
	o.SetAnnotations(map[string]string{crossplane.Paused: "true"})
	o.Object["spec"] = kube.CopyFields(kube.FieldsAt(manifest, "spec"))
	if _, set := kube.Field(o, "spec", "providerConfigRef", "name"); set {
		kube.FieldsAt(o, "spec", "providerConfigRef")["name"] = "no-such-config"
	}
	for {
		stored := o.DeepCopy()
		err := t.Client.Create(ctx, stored)
		if err == nil {
			// The answer has been through the stored version, which may have lost fields already.
			stored.Object["spec"] = merged(stored.Object["spec"], o.Object["spec"])
			return stored, nil
		}
		removed := false
		if status, ok := errors.AsType[*kerrors.StatusError](err); ok && seeded && kerrors.IsInvalid(err) {
			for _, cause := range status.ErrStatus.Details.Causes {
				// A field that is required goes with the one that holds it.
				for path := cause.Field; strings.HasPrefix(path, "spec.") && !removed; path = path[:strings.LastIndex(path, ".")] {
					removed = remove(o, path)
				}
			}
		}
		if !removed {
			return nil, err
		}
	}
}

// merged returns one value with the fields of another laid over it.
func merged(under, over any) any {
	below, isMap := under.(map[string]any)
	above, bothMaps := over.(map[string]any)
	if !isMap || !bothMaps {
		return over
	}
	for name, value := range above {
		below[name] = merged(below[name], value)
	}
	return below
}

// trip labels an object through another version, as kubectl would, and returns the fields that are
// then lost or changed.
func (t *Tester) trip(ctx context.Context, o *kube.Object, via string) (lost []string, err error) {
	other := kube.Named(o.GroupVersionKind().GroupKind().WithVersion(via), o.GetNamespace(), o.GetName())
	after := kube.Named(o.GroupVersionKind(), "", "")
	label := client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"labels":{"through":"`+via+`"}}}`))
	err = cmp.Or(retry.RetryOnConflict(retry.DefaultBackoff, func() error { return t.Client.Patch(ctx, other, label) }),
		t.Client.Get(ctx, client.ObjectKeyFromObject(o), after))
	if err != nil {
		return nil, err
	}
	got := kube.Leaves(after.Object["spec"], "spec")
	for path, want := range kube.Leaves(o.Object["spec"], "spec") {
		// Go's JSON leaves a zero value out, which then reads as that value again.
		if value, kept := got[path]; value != want && (kept || !slices.Contains([]string{"", "0", "false"}, want)) {
			lost = append(lost, path)
		}
	}
	return lost, nil
}

// delete removes an object. What it cannot remove goes with the control plane.
func (t *Tester) delete(ctx context.Context, o *kube.Object) {
	_ = t.Client.Delete(ctx, o.DeepCopy())
	_ = t.Client.Patch(ctx, o.DeepCopy(),
		client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`)))
}
