package cause

import (
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// health says why n is not Ready or not Synced, or what is wrong behind a green status. It
// leads to what n waits for, and names n itself only if none of that is to blame.
func (d Diagnosis) health(n *graph.Node) finding {
	switch {
	case n.Deleting():
		return d.deletion(n)
	case n.Kind.Group == crossplane.Provider.Group:
		return d.pkg(n)
	}
	f := d.pausedResource(n)
	if f.empty() && n.Managed() {
		f = d.resource(n)
	} else if f.empty() {
		f = d.recipe(n)
	}
	if f.empty() && crossplane.FailureOf(n.Object) != crossplane.NoFailure {
		f = held(ReconcileError, Warning, "", n.Condition("Synced").String())
	}
	f.add(d.parts(n))
	revision := d.RevisionOf(n.Kind)
	if revision != nil && n.Managed() && d.packageTrouble(n) != "" && !d.pkg(revision).empty() {
		f.add(waitsFor(revision, "is of a kind that should be served by"))
	}
	if len(f.holds) > 0 || slices.ContainsFunc(f.waits, func(w Wait) bool { return d.ailing(w.To) }) || !d.ailing(n) {
		return f
	}
	f.add(d.unready(n))
	return f
}

var taken = regexp.MustCompile(
	`(?i)already ?(exists|owned|in use|taken)|exists with (the )?same|\.Duplicate\b|Duplicate\w*Name|409 Conflict`)

// resource goes in the reconciler's order.
func (d Diagnosis) resource(n *graph.Node) finding {
	if crossplane.WaitsForReference(n.Object) && !stale(n) {
		return d.references(n)
	}
	if f := d.beforeObserve(n); !f.empty() && f.holds[0].Cause != ObserveFailing {
		return f
	} else if crossplane.WaitsForReference(n.Object) {
		return held(NotReconciling, Warning, "",
			"its spec has changed, as when a reference resolves, since it said "+n.Condition("Synced").String())
	} else if blamed := d.blamedTargets(n); !blamed.empty() {
		return blamed
	} else if !f.empty() {
		return f
	}
	for _, c := range []kube.Condition{n.Condition("Synced"), n.Condition("LastAsyncOperation")} {
		if c.Status == "False" && strings.Contains(strings.ToLower(c.String()), "create") && taken.MatchString(c.Message) &&
			n.Condition("Ready").Status != "True" {
			return held(AlreadyExists, Warning, "", c.String())
		}
	}
	if f := d.updateLoop(n); !f.empty() {
		return f
	}
	return d.editNotApplied(n)
}

// ailing says whether n is paused, or its conditions are other than healthy. An object
// that is not Crossplane's need have none.
func (d Diagnosis) ailing(n *graph.Node) bool {
	if height(n) >= 0 || n.Managed() {
		return !crossplane.Healthy(n.Object) || n.Deleting() || n.Condition("LastAsyncOperation").Status == "False" ||
			crossplane.PausedByAnnotation(n.Object) || d.packageTrouble(n) != ""
	}
	if n.Kind.Group == crossplane.Provider.Group {
		return !d.pkg(n).empty()
	}
	return slices.ContainsFunc(healthConditions, func(typ string) bool { return n.Condition(typ).Status == "False" })
}

var healthConditions = []string{
	"Synced", "LastAsyncOperation", "Ready", "Healthy", "Installed", "Available", "Established",
}

func (d Diagnosis) unready(n *graph.Node) finding {
	if trouble := d.packageTrouble(n); trouble != "" {
		return held(ProviderDown, Warning, n.Kind.Group, trouble)
	}
	cause, evidence := NotReady, n.Condition("Ready").String()
	i := slices.IndexFunc(healthConditions, func(typ string) bool { return n.Condition(typ).Status == "False" })
	switch {
	case i >= 0 && healthConditions[i] == "LastAsyncOperation": // Synced is True again while upjet retries.
		return held(ReconcileError, Warning, "", n.Condition(healthConditions[i]).String())
	case i >= 0:
		evidence = n.Condition(healthConditions[i]).String()
	case n.Condition("Synced").Status == "Unknown":
		cause, evidence = NotReconciling, "it has no Synced condition"
	}
	if d.young(n) {
		return held(cause, Waiting, "young", evidence+"; it is new, and may only be slow")
	}
	return held(cause, Warning, "", evidence)
}
