package play

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/traffic"
)

const (
	// importLimit is how long a second resource may take to say anything, and importGrace how
	// long it may then take to become Ready.
	importLimit, importGrace = 90 * time.Second, 10 * time.Second
	// mostImports bounds the IDs that are tried for one resource.
	mostImports = 5
)

// importAll takes an import step. It tries a resource's external name, and each other that its creates have returned.
func (p *player) importAll(ctx context.Context, s scenario.Step) error {
	return cluster.Each(ctx, s.About, func(key kube.Key) error {
		first, h := p.watcher.LastSeen(key), p.watcher.History()
		if first == nil {
			return fmt.Errorf("the run has not made %s, so there is nothing to import", key)
		}
		if !s.Import.OnlyObserves() && crossplane.OnlyObserves(first) && p.watcher.Guard != nil {
			return fmt.Errorf("%s only observes, so an import that could change its external resource needs --adopt", key)
		}
		if before := h.Last(scenario.Ready).Get(key); s.Import == scenario.Original && before != nil {
			first = before
		}
		names := []string{crossplane.ExternalNameOf(first)}
		for _, c := range h.Calls {
			if c.Object == key && c.ID != "" && h.Expected.Of(key).Calls.ByName && !slices.Contains(names, c.ID) {
				names = append(names, c.ID)
			}
		}
		for _, name := range names[:min(len(names), mostImports)] {
			if err := p.importOne(ctx, first, name, s.Import); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *player) importOne(ctx context.Context, first *kube.Object, name string, as scenario.Import) error {
	w, second := p.watcher, p.secondOf(first, name, as)
	key := kube.KeyOf(second)
	w.Say(fmt.Sprintf("imports %s as %s (%s)", name, key, as))
	done := history.Import{
		Moment: history.Moment{Seconds: w.Seconds(), Object: kube.KeyOf(first)}, As: as, ExternalName: name,
	}
	if err := p.writer.create(ctx, second, 1); err != nil {
		done.Refusal = err.Error()
	} else if err := p.awaitImport(ctx, key, as); err != nil {
		return err
	}
	now := w.Get(key)
	done.Ended = w.Seconds()
	if now != nil {
		done.Second = forHistory(now)
	}
	w.Record(func(h *history.History) { h.Imports = append(h.Imports, done) })
	if now == nil {
		return ctx.Err()
	}
	return p.release(ctx, now)
}

// release deletes a second resource whose policies have no Delete. If the provider is slow to let it go, repro does.
func (p *player) release(ctx context.Context, second *kube.Object) error {
	w, key := p.watcher, kube.KeyOf(second)
	if err := p.writer.delete(ctx, second, ""); err != nil {
		return err
	}
	gone := func() (bool, error) { return w.Get(key) == nil, nil }
	if released, err := cluster.Poll(ctx, 10*time.Second, gone); released || err != nil {
		return err
	}
	if err := p.writer.patch(ctx, second, scenario.Fields{"metadata": map[string]any{"finalizers": nil}}); err != nil {
		return err
	}
	return w.Until(ctx, key.String()+" to go", gone)
}

func (p *player) awaitImport(ctx context.Context, key kube.Key, as scenario.Import) error {
	w := p.watcher
	answered := func() (bool, error) { return kube.ConditionOf(w.Get(key), "Synced").Status != "Unknown", nil }
	final := func() (bool, error) {
		o := w.Get(key)
		return o == nil || crossplane.AsAwaited(o) || crossplane.SaysAbsent(o) || crossplane.RefusesPolicies(o), nil
	}
	_, _ = cluster.Poll(ctx, importLimit, answered) // Each of these fails only once ctx has ended.
	// The first reconcile adds the finalizer or fills in the spec, and the runtime then drops what it has observed.
	for try := range 3 {
		done, _ := final()
		if o := w.Get(key); o != nil && (!done || try == 0 && !as.OnlyObserves()) {
			_ = p.reconcile(ctx, o, importLimit)
		}
	}
	_, _ = cluster.Poll(ctx, importGrace, final)
	p.logs.CatchUp()
	return ctx.Err()
}

// secondOf returns a resource for an external name, with the spec of the first. It has no
// labels, which a selector could pick, and no connection Secret, which the first has.
func (p *player) secondOf(first *kube.Object, name string, as scenario.Import) *kube.Object {
	source, key := p.writer.router.Unroute(first), kube.KeyOf(first)
	manifest := source
	for _, o := range p.scenario.Objects() {
		if kube.KeyOf(traffic.Placed(o, p.watcher.KindOf(key))) == key {
			manifest = o
		}
	}
	if as == scenario.Manage {
		source = manifest
	}
	second := kube.Named(first.GroupVersionKind(), key.Namespace, history.SecondOf(key).Name)
	spec, annotations := kube.CopyFields(kube.FieldsAt(source, "spec")), map[string]string{}
	if as == scenario.Restore {
		annotations = source.GetAnnotations()
	}
	spec["providerConfigRef"], _ = kube.Field(manifest, "spec", "providerConfigRef")
	second.Object["spec"] = spec
	// A manifest with no name takes its resource's, as in provider-kubernetes.
	if inner := kube.FieldsAt(second, "spec", "forProvider", "manifest"); inner["kind"] != nil {
		if o := (&kube.Object{Object: inner}); o.GetName() == "" {
			o.SetName(key.Name)
		}
	}
	second.SetAnnotations(kube.With(annotations, crossplane.ExternalName, name))
	if conditions := kube.Annotation(first, crossplane.ConditionsAnnotation); conditions != "" {
		second.SetAnnotations(kube.With(second.GetAnnotations(), crossplane.ConditionsAnnotation, conditions))
		second.SetAnnotations(kube.With(second.GetAnnotations(), crossplane.TestAnnotation, "true"))
	}
	policies := []string{"Observe"}
	if !as.OnlyObserves() {
		policies = append(policies, "Create", "Update", "LateInitialize")
	}
	_ = unstructured.SetNestedStringSlice(second.Object, policies, "spec", "managementPolicies") // The spec is an object.
	for _, field := range []string{"writeConnectionSecretToRef", "publishConnectionDetailsTo"} {
		delete(spec, field)
	}
	if spec["providerConfigRef"] == nil {
		delete(spec, "providerConfigRef")
	}
	// A provider that ignores the policies still deletes nothing then.
	if kube.String(first, "spec", "deletionPolicy") != "" {
		spec["deletionPolicy"] = "Orphan"
	}
	return second
}
