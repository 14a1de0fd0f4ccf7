package cause

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// deletion says what holds n's deletion, or would.
func (d Diagnosis) deletion(n *graph.Node) finding {
	if !n.Deleting() && n.App() != "" && !d.Doomed(n) {
		return d.workload(n)
	}
	if !n.Deleting() && n.IsRevision() && upgradeStopped(n) != "" {
		return d.revision(n)
	}
	var f finding
	if !n.Deleting() {
		for _, usage := range d.UsagesOf(n) {
			f.add(d.protection(n, usage))
		}
	}
	for _, finalizer := range n.GetFinalizers() {
		f.add(d.finalizer(n, finalizer))
	}
	if n.Deleting() && f.empty() && n.Kind.Role != crossplane.ConfigUsage {
		return d.unanswered(n)
	}
	return f
}

// finalizer knows whom each finalizer waits for. It is empty where the finalizer's
// controller has nothing to wait for.
func (d Diagnosis) finalizer(n *graph.Node, finalizer string) finding {
	if dependant, isOne := d.Dependant(finalizer); isOne {
		if dependant == nil && d.SeesEachObject() {
			return held(DependantGone, d.certain(n), finalizer, "no Object has the UID that ends its finalizer "+finalizer)
		} else if dependant == nil {
			return held(OtherFinalizer, d.byAge(n), finalizer,
				"the Object whose UID ends the finalizer "+finalizer+" depends on it, and is gone or cannot be seen")
		}
		return d.usedBy(n, dependant, "is a dependency of")
	}
	switch finalizer {
	case crossplane.ManagedFinalizer:
		return d.managed(n)
	case crossplane.ConfigFinalizer:
		return d.config(n)
	case crossplane.ConfigUsageFinalizer:
		return d.configUsage(n)
	case crossplane.ClaimFinalizer:
		return d.claim(n)
	case crossplane.UsageFinalizer:
		return d.usage(n)
	case crossplane.CompositeFinalizer, crossplane.RevisionFinalizer:
		return d.paused(n)
	case crossplane.DefinedFinalizer:
		return d.instances(n, n.GetName())
	case crossplane.OfferedFinalizer:
		return d.instances(n, n.Field("spec", "claimNames", "plural")+"."+n.Field("spec", "group"))
	case extv1.CustomResourceCleanupFinalizer:
		return d.instances(n, n.GetName())
	case metav1.FinalizerDeleteDependents:
		return d.dependents(n)
	case metav1.FinalizerOrphanDependents:
		return finding{}
	}
	if !n.Deleting() {
		return finding{}
	}
	evidence := "the finalizer is " + finalizer
	switch {
	case !n.Has(crossplane.ManagedFinalizer) || !crossplane.DeletesExternal(n.Object):
	case d.OnRuntimeV2(n.Kind):
		evidence += "; the provider deletes nothing until that is gone"
	default:
		evidence += "; a provider on crossplane-runtime v1 deletes the external resource without waiting for that, " +
			"and one on v2 waits"
	}
	return held(OtherFinalizer, d.byAge(n), finalizer, evidence)
}

func (d Diagnosis) paused(n *graph.Node) finding {
	if crossplane.PausedByAnnotation(n.Object) {
		return held(Paused, d.broken(n), "", "it has the annotation "+crossplane.Paused+`: "true"`)
	}
	return finding{}
}

// usedBy is a wait if the user is on its way out, and else a protection that works.
func (d Diagnosis) usedBy(n, user *graph.Node, why string) finding {
	switch {
	case d.Doomed(user):
		return waitsFor(user, why)
	case !d.Doomed(n) && n.GetNamespace() != "" && n.GetNamespace() == user.GetNamespace():
		return finding{} // The deletion of their namespace would take both.
	}
	return held(InUse, d.certain(n), "", "it "+why+" "+user.String()+", which is not being deleted")
}

// protection follows one of core's Usages, whose webhook refuses n's deletion.
func (d Diagnosis) protection(n, usage *graph.Node) finding {
	key, hasUser := d.UserOf(usage)
	if user := d.Get(key); user != nil && d.Doomed(user) && !usage.Deleting() {
		return waitsFor(user, "is protected by "+usage.String()+", on behalf of")
	}
	f := d.usedBy(n, usage, "is protected by")
	for i := range f.holds {
		if f.holds[i].Evidence += "; its reason is " + cmp.Or(usage.Field("spec", "reason"), "not given"); hasUser {
			f.holds[i].Evidence += ", and its user is " + key.String()
		}
	}
	return f
}

func (d Diagnosis) claim(n *graph.Node) finding {
	f := d.paused(n)
	key, _ := d.CompositeOf(n)
	composite := d.Get(key)
	if composite == nil {
		return f
	}
	// In the background a claim only asks for its composite's deletion, but a Usage can
	// refuse that. A composite that has not yet been asked is not to blame, unless it is paused.
	foreground := n.Field("spec", "compositeDeletePolicy") == "Foreground"
	if len(d.UsagesOf(composite)) > 0 ||
		foreground && (composite.Deleting() || crossplane.PausedByAnnotation(composite.Object)) {
		f.add(waitsFor(composite, "waits for its composite,"))
	}
	return f
}

// usage is the rule of core's Usage. One that was composed outlasts its user.
func (d Diagnosis) usage(n *graph.Node) finding {
	key, _ := d.UserOf(n)
	if user := d.Get(key); user != nil && n.Deleting() && n.GetLabels()[crossplane.CompositeLabel] != "" {
		if composite := d.droppedBy(n); composite != nil && d.isToStay(user) && d.protectsWhatStays(n) {
			return held(UsageDropped, d.certain(n), "", "it waits for its user, "+user.String()+
				", which is not being deleted; "+composite.String()+" lives on, and no longer has it in its resourceRefs")
		}
		return d.usedBy(n, user, "waits for its user,")
	}
	return finding{}
}

func (d Diagnosis) isToStay(n *graph.Node) bool { return !d.Doomed(n) && d.droppedBy(n) == nil }

// protectsWhatStays says whether no deletion waits for the end of a Usage.
func (d Diagnosis) protectsWhatStays(usage *graph.Node) bool {
	key, _ := d.UsedOf(usage)
	used := d.Get(key)
	if used == nil {
		return d.Missing(key)
	}
	return d.isToStay(used) && kube.Annotation(used.Object, crossplane.DeletionAttempt) == ""
}

// droppedBy returns the live composite that controls n and no longer lists it, or nil.
func (d Diagnosis) droppedBy(n *graph.Node) *graph.Node {
	owner := d.ControllerOf(n)
	if owner == nil || !owner.Composes() || d.Doomed(owner) || PartName(n) == "" ||
		graph.Machinery(owner).Object["resourceRefs"] == nil || slices.Contains(d.Composed(owner), n.Key()) {
		return nil
	}
	return owner
}

// dependents is the garbage collector's rule for a deletion in the foreground.
func (d Diagnosis) dependents(n *graph.Node) finding {
	var f finding
	for _, owned := range d.Owned(n) {
		blocks := slices.ContainsFunc(owned.GetOwnerReferences(), func(o metav1.OwnerReference) bool {
			return o.UID == n.GetUID() && ptr.Deref(o.BlockOwnerDeletion, false)
		})
		if owned.Kind.Role != crossplane.ConfigUsage && blocks {
			f.waits = append(f.waits, Wait{To: owned, Why: "is deleted in the foreground, and waits for", AsOwner: true})
		}
	}
	return f
}

func (d Diagnosis) instances(n *graph.Node, plural string) finding {
	var f finding
	for _, instance := range d.Nodes {
		if n.Deleting() && instance.Kind.Plural() == plural {
			f.add(waitsFor(instance, "waits for each object of its kind, such as"))
		}
	}
	return f
}

func (d Diagnosis) config(n *graph.Node) finding {
	if !n.Deleting() {
		return finding{}
	}
	var f finding
	own, namesakes := d.ConfigUsages(n)
	for _, usage := range own {
		if resource, _ := d.ResourceOf(usage); resource != nil {
			f.add(d.usedBy(n, resource, "is the config of"))
		} else {
			f.add(d.usedBy(n, usage, "is named by"))
		}
	}
	if len(own) == 0 && len(namesakes) > 0 && kube.Int(n.Object, "status", "users") > 0 {
		return held(NamesakeInUse, d.byAge(n), "",
			"its status counts users, and the only usages with its name are elsewhere, such as "+namesakes[0].String())
	}
	if len(f.holds) > 0 { // One user is evidence enough, with the count.
		f.holds = f.holds[:1]
		f.holds[0].Evidence += allUsers(len(own))
	}
	return f
}

func (d Diagnosis) configUsage(n *graph.Node) finding {
	if _, gone := d.ResourceOf(n); gone && n.Deleting() {
		return held(UsageOrphaned, d.byAge(n), "",
			"its resource, "+n.Field("resourceRef", "kind")+" "+n.Field("resourceRef", "name")+", is gone")
	}
	return finding{}
}

// unanswered is the rule for a deleted object that has no reason to stay.
func (d Diagnosis) unanswered(n *graph.Node) finding {
	if len(n.GetFinalizers()) == 0 {
		return held(SweepIncomplete, d.byAge(n), "", d.deletedAgo(n))
	}
	if len(meta.NonGCFinalizers(n)) == 0 {
		return held(GarbageCollector, d.byAge(n), "",
			d.deletedAgo(n)+", and has only "+strings.Join(n.GetFinalizers(), " and "))
	}
	if revision := d.RevisionOf(n.Kind); revision != nil && upgradeStopped(revision) != "" {
		return waitsFor(revision, "is of a kind that should be served by")
	}
	if !n.Managed() && crossplane.FailureOf(n.Object) != crossplane.NoFailure {
		return held(ReconcileError, d.byAge(n), "", n.Condition("Synced").String())
	}
	if core := d.downOf(graph.CoreApp); core != nil && !n.Managed() && n.Kind.Role != crossplane.Config {
		return waitsFor(core, "should be reconciled by")
	}
	if warnings := d.standingWarnings(n); len(warnings) > 0 && warnings[0].Last.After(n.GetDeletionTimestamp().Time) &&
		!n.Managed() && n.Kind.Role != crossplane.Config {
		return held(WarningEvent, d.byAge(n), "", warnings[0].Reason+": "+warnings[0].Message)
	}
	evidence := d.deletedAgo(n) + ", and still has " + strings.Join(n.GetFinalizers(), " and ")
	if synced := n.Condition("Synced"); synced.Status != "Unknown" {
		evidence += "; it says " + synced.String()
	}
	if trouble := d.packageTrouble(n); trouble != "" {
		return held(ProviderDown, d.byAge(n), n.Kind.Group, evidence+"; "+trouble)
	}
	return held(NotReconciling, d.byAge(n), "", evidence)
}
