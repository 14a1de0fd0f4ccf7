package explain

import (
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A diagnosis is the work on one namespace.
type diagnosis struct {
	*view
	cluster *cluster
	options Options
	now     time.Time

	exists  map[types.UID]bool
	usages  map[types.UID]object // By their resource's UID.
	parents map[types.UID]bool   // The owners of objects that have finalizers.
}

// A hold is one reason why one object holds the namespace.
type hold struct {
	object
	cause    Cause
	severity Severity
	// about tells apart two findings of one cause, such as two missing configs.
	about    string
	evidence string
	needs    needs
}

func (d *diagnosis) findings(ctx context.Context) []Finding {
	d.exists, d.usages, d.parents = map[types.UID]bool{}, map[types.UID]object{}, map[types.UID]bool{}
	for _, o := range d.objects {
		d.exists[o.GetUID()] = true
		if o.kind.name == usageKind {
			d.usages[types.UID(o.GetName())] = o // A usage is named after that UID.
			continue
		}
		for _, owner := range o.GetOwnerReferences() {
			d.parents[owner.UID] = d.parents[owner.UID] || len(o.GetFinalizers()) > 0
		}
	}
	var holds []hold
	if d.phase() == Gone {
		for _, o := range d.objects {
			holds = append(holds, hold{object: o, cause: ForcedFinalize, severity: Stuck, evidence: "no namespace " + d.name + " exists"})
		}
		return d.gather(holds)
	}
	for _, o := range d.objects {
		holds = append(holds, d.crossplaneHolds(ctx, o)...)
		holds = append(holds, d.otherHolds(o)...)
	}
	holds = append(holds, d.namespaceHolds()...)
	return d.gather(append(holds, d.deadAPIServices(ctx)...))
}

// overdue says whether o was deleted longer ago than a controller needs to answer.
func (d *diagnosis) overdue(o *kube.Object) bool {
	return kube.Deleting(o) && d.now.Sub(o.GetDeletionTimestamp().Time) >= d.options.Patience
}

// byAge is the severity of something that may only be slow.
func (d *diagnosis) byAge(o *kube.Object) Severity {
	if d.overdue(o) {
		return Stuck
	}
	return Waiting
}

// certain is the severity of something that never ends by itself.
func (d *diagnosis) certain(o *kube.Object) Severity {
	if kube.Deleting(o) || d.phase() == Terminating {
		return Stuck
	}
	return Warning
}

func (d *diagnosis) crossplaneHolds(ctx context.Context, o object) []hold {
	switch {
	case o.has(crossplane.ManagedFinalizer):
		return d.resourceHolds(ctx, o)
	case o.has(crossplane.ConfigUsageFinalizer):
		return d.usageHolds(o)
	case !slices.ContainsFunc(o.GetFinalizers(), isCrossplaneFinalizer):
		return nil
	case pausedByAnnotation(o.Object) && !o.has(crossplane.ConfigFinalizer):
		return []hold{{object: o, cause: Paused, severity: d.certain(o.Object), evidence: annotatedPaused}}
	}
	composite, awaited := d.awaitedComposite(ctx, o)
	if awaited && pausedByAnnotation(composite.Object) {
		return []hold{{object: composite, cause: Paused, severity: d.certain(o.Object), evidence: annotatedPaused + "; the claim " + o.GetName() + " waits for it"}}
	}
	// An object that waits for others is a link in their chain, not a cause.
	if !d.overdue(o.Object) || d.parents[o.GetUID()] || d.inUse(o) {
		return nil
	}
	if synced := kube.ConditionOf(o.Object, "Synced"); synced.Status == "False" {
		return []hold{{object: o, cause: ReconcileError, severity: Stuck, evidence: synced.String()}}
	}
	if awaited {
		return []hold{{object: o, cause: AsyncRunning, severity: Waiting, about: composite.String(), evidence: "the claim waits for its composite, " + composite.String()}}
	}
	return []hold{{object: o, cause: NotReconciling, severity: Stuck, evidence: d.deletedAgo(o)}}
}

const annotatedPaused = "it has the annotation " + crossplane.Paused + `: "true"`

func (d *diagnosis) deletedAgo(o object) string {
	return fmt.Sprintf("it was deleted %s ago", d.now.Sub(o.GetDeletionTimestamp().Time).Round(time.Second))
}

// awaitedComposite returns the cluster-scoped composite that a claim waits for.
func (d *diagnosis) awaitedComposite(ctx context.Context, claim object) (object, bool) {
	field := func(path ...string) string { return kube.String(claim.Object, append([]string{"spec"}, path...)...) }
	if !claim.has(claimFinalizer) || field("compositeDeletePolicy") != "Foreground" {
		return object{}, false
	}
	gk := schema.FromAPIVersionAndKind(field("resourceRef", "apiVersion"), field("resourceRef", "kind")).GroupKind()
	i := slices.IndexFunc(d.cluster.kinds, func(k kind) bool { return k.groupKind() == gk })
	if i < 0 {
		return object{}, false
	}
	composite := d.cluster.get(ctx, d.cluster.kinds[i], "", field("resourceRef", "name")).object
	return object{composite, d.cluster.kinds[i]}, composite != nil
}

func (d *diagnosis) inUse(config object) bool {
	if !config.has(crossplane.ConfigFinalizer) {
		return false
	}
	for _, usage := range d.usages {
		if usage.kind.Group == config.kind.Group && kube.String(usage.Object, "providerConfigRef", "name") == config.GetName() {
			return true
		}
	}
	return d.cluster.unlisted[schema.GroupKind{Group: config.kind.Group, Kind: usageKind}]
}

func (d *diagnosis) usageHolds(usage object) []hold {
	field := func(name string) string { return kube.String(usage.Object, "resourceRef", name) }
	if d.exists[types.UID(usage.GetName())] || !kube.Deleting(usage.Object) || d.cluster.unlisted[schema.FromAPIVersionAndKind(field("apiVersion"), field("kind")).GroupKind()] {
		return nil
	}
	return []hold{{object: usage, cause: UsageOrphaned, severity: d.byAge(usage.Object), evidence: "its resource, " + field("kind") + " " + field("name") + ", is gone"}}
}

const noSweep = "the namespace has no conditions, so no sweep has finished"

func (v *view) neverSwept() bool {
	return kube.ConditionOf(v.namespace, "NamespaceContentRemaining").Status == "Unknown"
}

// otherHolds names what is not Crossplane's, and does not guess at it.
func (d *diagnosis) otherHolds(o object) []hold {
	var holds []hold
	for _, f := range o.GetFinalizers() {
		waitsForOthers := f == metav1.FinalizerDeleteDependents && (o.isCrossplanes() || d.parents[o.GetUID()])
		if kube.Deleting(o.Object) && !isCrossplaneFinalizer(f) && !waitsForOthers {
			holds = append(holds, hold{object: o, cause: OtherFinalizer, severity: d.byAge(o.Object), about: f, evidence: "the finalizer is " + f})
		}
	}
	switch {
	case len(o.GetFinalizers()) == 0 && d.overdue(o.Object) && o.kind != namespaces:
		holds = append(holds, hold{object: o, cause: SweepIncomplete, severity: Stuck, evidence: d.deletedAgo(o)})
	case !kube.Deleting(o.Object) && d.overdue(d.namespace):
		evidence := "the sweep has not deleted it"
		if c := kube.ConditionOf(d.namespace, "NamespaceDeletionContentFailure"); c.Status == "True" {
			return append(holds, hold{object: o, cause: SweepIncomplete, severity: Stuck, evidence: c.String()})
		}
		if d.neverSwept() {
			evidence = noSweep
		}
		holds = append(holds, hold{object: o, cause: SweepIncomplete, severity: Waiting, evidence: evidence})
	}
	return holds
}

func (d *diagnosis) namespaceHolds() []hold {
	if d.phase() != Terminating {
		return nil
	}
	self := object{d.namespace, namespaces}
	holds := d.otherHolds(self)
	finalizers, _, _ := unstructured.NestedStringSlice(d.namespace.Object, "spec", "finalizers")
	for _, f := range finalizers {
		if f != "kubernetes" {
			holds = append(holds, hold{object: self, cause: OtherFinalizer, severity: d.byAge(d.namespace), about: f, evidence: "spec.finalizers has " + f})
		} else if len(d.objects) == 0 && d.overdue(d.namespace) && d.neverSwept() {
			holds = append(holds, hold{object: self, cause: SweepIncomplete, severity: Waiting, evidence: noSweep})
		}
	}
	return holds
}

func (d *diagnosis) deadAPIServices(ctx context.Context) []hold {
	var holds []hold
	for _, gv := range d.cluster.dead {
		name := gv.Version + "." + gv.Group
		evidence := "discovery of " + gv.String() + " fails, so its objects cannot be listed"
		if service := d.cluster.get(ctx, apiServices, "", name).object; service != nil {
			evidence += "; " + kube.ConditionOf(service, "Available").String()
		}
		holds = append(holds, hold{object: object{kube.Named(kube.APIService, "", name), apiServices}, cause: DeadAPIService, severity: d.certain(nil), about: name, evidence: evidence})
	}
	return holds
}
