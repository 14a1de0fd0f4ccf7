package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A diagnosis is the work on one namespace.
type diagnosis struct {
	*view
	cluster *cluster
	options Options
	now     time.Time

	byUID   map[types.UID]object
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
	d.byUID, d.usages, d.parents = map[types.UID]object{}, map[types.UID]object{}, map[types.UID]bool{}
	for _, o := range d.objects {
		d.byUID[o.GetUID()] = o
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
	case o.has(kube.ManagedFinalizer):
		return d.resourceHolds(ctx, o)
	case o.has(kube.UsageFinalizer):
		return d.usageHolds(o)
	case !slices.ContainsFunc(o.GetFinalizers(), isCrossplaneFinalizer):
		return nil
	case pausedByAnnotation(o.Object) && !o.has(kube.ConfigFinalizer):
		return []hold{{object: o, cause: Paused, severity: d.certain(o.Object), evidence: annotatedPaused}}
	}
	if composite, ok := d.awaitedComposite(ctx, o); ok && pausedByAnnotation(composite.Object) {
		return []hold{{object: composite, cause: Paused, severity: d.certain(o.Object), evidence: annotatedPaused + "; the claim " + o.GetName() + " waits for it"}}
	}
	// An object that waits for others is a link in their chain, not a cause.
	if !d.overdue(o.Object) || d.parents[o.GetUID()] || d.inUse(o) {
		return nil
	}
	if synced := kube.ConditionOf(o.Object, "Synced"); synced.Status == "False" {
		return []hold{{object: o, cause: ReconcileError, severity: Stuck, evidence: synced.String()}}
	}
	if composite, ok := d.awaitedComposite(ctx, o); ok {
		return []hold{{object: o, cause: AsyncRunning, severity: Waiting, about: composite.String(), evidence: "the claim waits for its composite, " + composite.String()}}
	}
	return []hold{{object: o, cause: NotReconciling, severity: Stuck, evidence: d.deletedAgo(o)}}
}

const annotatedPaused = "it has the annotation " + kube.Paused + `: "true"`

func (d *diagnosis) deletedAgo(o object) string {
	return fmt.Sprintf("it was deleted %s ago", d.now.Sub(o.GetDeletionTimestamp().Time).Round(time.Second))
}

// awaitedComposite returns the cluster-scoped composite that a claim waits for.
func (d *diagnosis) awaitedComposite(ctx context.Context, claim object) (object, bool) {
	field := func(path ...string) string { return kube.String(claim.Object, append([]string{"spec"}, path...)...) }
	gk := schema.FromAPIVersionAndKind(field("resourceRef", "apiVersion"), field("resourceRef", "kind")).GroupKind()
	i := slices.IndexFunc(d.cluster.kinds, func(k kind) bool { return k.Group == gk.Group && k.name == gk.Kind })
	if !claim.has(claimFinalizer) || field("compositeDeletePolicy") != "Foreground" || i < 0 {
		return object{}, false
	}
	composite := d.cluster.get(ctx, d.cluster.kinds[i], "", field("resourceRef", "name")).object
	return object{composite, d.cluster.kinds[i]}, composite != nil
}

func (d *diagnosis) inUse(config object) bool {
	if !config.has(kube.ConfigFinalizer) {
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
	_, exists := d.byUID[types.UID(usage.GetName())]
	if exists || !kube.Deleting(usage.Object) || d.cluster.unlisted[schema.FromAPIVersionAndKind(field("apiVersion"), field("kind")).GroupKind()] {
		return nil
	}
	return []hold{{object: usage, cause: UsageOrphaned, severity: d.byAge(usage.Object), evidence: "its resource, " + field("kind") + " " + field("name") + ", is gone"}}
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
		if kube.ConditionOf(d.namespace, "NamespaceContentRemaining").Status == "Unknown" {
			evidence = "the namespace has no conditions, so no sweep has finished"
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
		} else if len(d.objects) == 0 && d.overdue(d.namespace) && kube.ConditionOf(d.namespace, "NamespaceContentRemaining").Status == "Unknown" {
			holds = append(holds, hold{object: self, cause: SweepIncomplete, severity: Waiting, evidence: "the namespace has no conditions, so no sweep has finished"})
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

// gather makes one finding of the holds that share a cause.
func (d *diagnosis) gather(holds []hold) []Finding {
	rank := func(s Severity) int { return slices.Index([]Severity{Stuck, Waiting, Warning}, s) }
	slices.SortStableFunc(holds, func(a, b hold) int {
		// A resource makes a better example than what is merely left beside it.
		return cmp.Or(rank(a.severity)-rank(b.severity), len(b.GetFinalizers())-len(a.GetFinalizers()))
	})
	findings := []Finding{}
	for _, group := range groupBy(holds, func(h hold) string { return string(h.cause) + "/" + h.about }) {
		first, known := group[0], causes[group[0].cause]
		f := Finding{
			Cause: first.cause, Severity: first.severity, Summary: known.summary, Count: len(group),
			Chain: d.chain(first), Remedy: known.remedy(d, group), Reports: known.reports,
		}
		for _, h := range group {
			f.Objects = append(f.Objects, h.ref())
			if h.has(kube.ManagedFinalizer) && h.severity != Warning {
				f.Leaks = append(f.Leaks, h.ref())
			}
		}
		for _, same := range groupBy(group, func(h hold) string { return h.evidence }) {
			if len(f.Evidence) < 3 {
				f.Evidence = append(f.Evidence, same[0].String()+": "+same[0].evidence)
			}
		}
		findings = append(findings, f)
	}
	return findings
}

func (d *diagnosis) chain(h hold) []string {
	chain := []string{"Namespace " + d.name + " is " + string(d.phase())}
	if h.kind == namespaces {
		return chain
	}
	link := h.String()
	if owner := h.ref().Owner; owner != "" {
		link += ", which belongs to " + owner + ","
	}
	switch finalizers := strings.Join(h.GetFinalizers(), " and "); {
	case h.kind == apiServices:
		link += " does not answer"
	case finalizers == "":
		link += " is still there"
	case kube.Deleting(h.Object):
		link += " is deleted, but held by " + finalizers
	default:
		link += " has " + finalizers
	}
	return append(append(chain, link), h.needs.chain()...)
}

// groupBy keeps the order in which keys first appear.
func groupBy(holds []hold, key func(hold) string) [][]hold {
	var groups [][]hold
	index := map[string]int{}
	for _, h := range holds {
		i, ok := index[key(h)]
		if !ok {
			i, index[key(h)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], h)
	}
	return groups
}
