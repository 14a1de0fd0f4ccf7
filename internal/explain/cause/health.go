package cause

import (
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/message"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// health says why n is not healthy, or what is wrong behind a green status. It leads to what n waits
// for, and falls back on what n says itself only if none of that is to blame.
func (d Diagnosis) health(n *graph.Node) finding {
	if n.Deleting() {
		return d.deletion(n)
	}
	f := d.byKind(n)
	f.add(d.controllerOf(n))
	if len(f.holds) == 0 && !d.waitsForTrouble(f) && (!n.IsRevision() || n.Active()) {
		f.add(d.floor(n))
	}
	f.add(d.crossedSelectors(n))
	return f
}

func (d Diagnosis) waitsForTrouble(f finding) bool {
	return slices.ContainsFunc(f.waits, func(w Wait) bool { return d.ailing(w.To) })
}

func (d Diagnosis) byKind(n *graph.Node) finding {
	switch {
	case n.Managed():
		return d.managedHealth(n)
	case n.Composes():
		return d.composite(n)
	case n.IsPackage():
		return d.pkg(n)
	case n.IsRevision():
		return d.revision(n)
	case n.Is(graph.Locks):
		return d.lock(n)
	case n.Is(graph.ManagedDefinitions) && n.Field("spec", "state") == "Inactive":
		return d.inactive(n)
	case n.Kind.Group == graph.Operations.Group:
		return d.operation(n)
	case n.Kind == graph.Pods || n.Kind == graph.Deployments:
		return d.workload(n)
	case n.Kind.IsCrossplanes():
		return d.paused(n)
	}
	var f finding
	for _, key := range d.Under(n) {
		if owned := d.Get(key); owned != nil && d.ailing(n) && d.ailing(owned) {
			f.add(waitsFor(owned, "owns"))
		}
	}
	return f
}

// controllerOf leads to what should reconcile n, if that is in trouble. Whatever n says is then out of date.
func (d Diagnosis) controllerOf(n *graph.Node) (f finding) {
	if n.Managed() {
		if revision := d.RevisionOf(n.Kind); revision != nil && d.packageTrouble(n) != "" {
			f.add(waitsFor(revision, "is of a kind that should be served by"))
		}
	}
	if n.Managed() || n.Composes() {
		definition := d.DefinitionOf(n.Kind.GroupKind())
		if definition != nil && (silent(n) || n.Composes() && d.ailing(n) && !silent(definition)) && d.ailing(definition) {
			f.add(waitsFor(definition, "is of a kind that is defined by"))
		}
	}
	if n.Composes() || n.Kind.IsPlatform() || n.Kind.Role == crossplane.Usage {
		if core := d.downOf(graph.CoreApp); core != nil {
			f.add(waitsFor(core, "should be reconciled by"))
		}
	}
	return f
}

func (d Diagnosis) managedHealth(n *graph.Node) finding {
	if f := d.pausedResource(n); !f.empty() {
		return f
	}
	if f := d.resource(n); !f.empty() {
		return f
	}
	if crossplane.FailureOf(n.Object) != crossplane.NoFailure {
		return held(ReconcileError, Failing, "", n.Condition("Synced").String())
	}
	return d.neverReady(n)
}

var taken = regexp.MustCompile(
	`(?i)already ?(exists|owned|in use|taken)|exists with (the )?same|\.Duplicate\b|Duplicate\w*Name|409 Conflict`)

// resource goes in the reconciler's order.
func (d Diagnosis) resource(n *graph.Node) finding {
	synced := n.Condition("Synced")
	if crossplane.WaitsForReference(n.Object) && !stale(n) && !hasOwnCure(synced.Message, n) {
		return d.references(n)
	}
	early := d.beforeObserve(n)
	if !early.empty() && early.holds[0].Cause != ObserveFailing {
		return early
	}
	if crossplane.WaitsForReference(n.Object) && stale(n) {
		return held(NotReconciling, Failing, "",
			"its spec has changed, as when a reference resolves, since it said "+synced.String())
	}
	for _, rule := range []func(*graph.Node) finding{d.blamedTargets, d.outdatedReference} {
		if f := rule(n); !f.empty() {
			return f
		}
	}
	if !early.empty() {
		return early
	}
	for _, c := range []kube.Condition{synced, n.Condition("LastAsyncOperation")} {
		if c.Status == "False" && strings.Contains(strings.ToLower(c.String()), "create") && taken.MatchString(c.Message) &&
			n.Condition("Ready").Status != "True" && !hasOwnCure(c.Message, n) {
			return held(AlreadyExists, Failing, "", c.String())
		}
	}
	if crossplane.FailureOf(n.Object) != crossplane.NoFailure {
		return finding{}
	}
	for _, rule := range []func(*graph.Node) finding{d.createLoop, d.updateLoop, d.editNotApplied} {
		if f := rule(n); !f.empty() {
			return f
		}
	}
	return finding{}
}

func hasOwnCure(text string, n *graph.Node) bool {
	known := message.Find(text, sortOf(n))
	return known != nil && !known.Broad
}

// neverReady finds what in a resource's own spec keeps it from becoming Ready, with no error.
func (d Diagnosis) neverReady(n *graph.Node) finding {
	ready, policies := n.Condition("Ready"), n.Policies()
	if ready.Status == "True" || n.Condition("Synced").Status != "True" || d.young(n) ||
		n.Condition("LastAsyncOperation").Status == "False" {
		return finding{}
	}
	if policies != nil && !slices.Contains(policies, "*") && !slices.Contains(policies, "Create") &&
		len(crossplane.IDs(n.Object)) == 0 {
		return held(NotReady, Failing, "policies", ready.String()).advising(
			"Its managementPolicies allow no create, and its status shows no external resource",
			"If it is to be made, add Create to spec.managementPolicies. "+
				"If it exists, set the annotation crossplane.io/external-name to its ID.")
	}
	manifest := &kube.Object{Object: kube.FieldsAt(n.Object, "status", "atProvider", "manifest")}
	if policy := n.Field("spec", "readiness", "policy"); strings.HasPrefix(policy, "Derive") || policy == "AllTrue" {
		inner := manifest.GetKind() + " " + manifest.GetName()
		if policy == "DeriveFromObject" && manifest.GetKind() != "" &&
			kube.ConditionOf(manifest, "Ready").Status == "Unknown" {
			return held(NeverReady, Failing, policy, ready.String()).advising(
				"Its readiness policy DeriveFromObject waits for a Ready condition, which "+inner+" does not have",
				"Set spec.readiness.policy to SuccessfulCreate, or to DeriveFromCelQuery with a query that fits the kind.")
		}
		return held(NotReady, Failing, policy, ready.String()).advising(
			"The object that it manages does not satisfy its readiness policy, "+policy,
			"Look at that object, in the cluster that the config is for. "+
				"If it is healthy, mend spec.readiness so that it fits what status.atProvider.manifest shows.")
	}
	return finding{}
}

// operation leads from a CronOperation or a WatchOperation to its latest Operation, and from that to its functions.
func (d Diagnosis) operation(n *graph.Node) finding {
	f := d.paused(n)
	if f.empty() && d.ailing(n) {
		f = d.functions(n)
	}
	if runs := d.Owned(n); len(runs) > 0 && !d.ailing(n) {
		f.add(waitsFor(slices.MaxFunc(runs, byCreation), "has last run"))
	}
	return f
}

func byCreation(a, b *graph.Node) int {
	return a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time)
}

// inactive is the finding of a ManagedResourceDefinition that no policy has activated.
func (d Diagnosis) inactive(n *graph.Node) finding {
	evidence := "its spec.state is Inactive"
	for _, policy := range d.All(graph.ActivationPolicies) {
		evidence += "; " + policy.String() + " activates " + list(stringsAt(policy.Object, "spec", "activate"))
	}
	return held(KindInactive, Failing, n.GetName(), evidence).
		advising("The kind "+n.GetName()+" is not activated, so it has no CRD and no controller",
			"Add its whole name to an activation policy. A pattern such as *.aws.upbound.io does not match the "+
				"namespaced kinds, whose groups have .m. in them.").
		editing("apiVersion: apiextensions.crossplane.io/v1alpha1\nkind: ManagedResourceActivationPolicy\n" +
			"metadata: {name: " + n.GetName() + "}\nspec: {activate: [" + n.GetName() + "]}")
}
