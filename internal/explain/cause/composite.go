package cause

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// composite is the rule of a composite or a claim.
func (d Diagnosis) composite(n *graph.Node) finding {
	f := d.paused(n)
	if f.empty() && crossplane.FailureOf(n.Object) != crossplane.NoFailure {
		f = d.recipe(n)
		if f.empty() {
			f = held(ReconcileError, Failing, "", n.Condition("Synced").String())
		}
	}
	judged := !f.empty()
	f.add(d.parts(n))
	if judged {
		return f
	}
	if !d.waitsForTrouble(f) {
		f.add(d.readiness(n))
	}
	if len(f.holds) == 0 {
		f.add(d.circuit(n))
	}
	if len(f.holds) == 0 && crossplane.Healthy(n.Object) && stale(n) && d.Now.Sub(n.LastEdit()) >= d.Patience {
		f.add(held(NotReconciling, Failing, "", fmt.Sprintf("its Synced condition is for generation %d, and it is at %d",
			n.Condition("Synced").ObservedGeneration, n.GetGeneration())))
	}
	// A function's warning can be why a part is missing or wrong.
	if warnings := d.standingWarnings(n); len(warnings) > 0 && !d.young(n) {
		f.add(held(WarningEvent, Failing, "", warnings[0].Reason+": "+warnings[0].Message))
	}
	f.add(d.connectionDetails(n))
	f.add(d.namesTwice(n))
	return f
}

// recipe follows a failing composite to its Composition, that one's functions, and the kinds that it composes.
func (d Diagnosis) recipe(n *graph.Node) finding {
	synced := n.Condition("Synced")
	if _, isClaim := d.CompositeOf(n); isClaim {
		return finding{}
	}
	for _, key := range d.Recipe(n) {
		if d.Missing(key) && !hasOwnCure(synced.Message, n) {
			return held(CompositionMissing, Failing, key.String(),
				key.String()+" does not exist; it says "+synced.String()).rootedIn(key).
				advising("It names "+key.String()+", which does not exist", "")
		}
	}
	if strings.Contains(synced.Message, "no compatible Composition") {
		return held(CompositionMissing, Failing, n.Kind.Plural(), synced.String())
	}
	for _, text := range d.errorsOf(n) {
		if kind, unserved := graph.UnservedKind(text); unserved {
			if f := d.shouldServe(kind.Group, kind.Kind); !f.empty() {
				return f
			}
		}
	}
	return d.functions(n)
}

// shouldServe leads to the definition or the provider of a kind that is not served, if that is in trouble.
func (d Diagnosis) shouldServe(group, name string) finding {
	kind := graph.Kind{Group: group, Name: name, Role: crossplane.Managed}
	definition := d.DefinitionOf(kind.GroupKind())
	if definition != nil && d.ailing(definition) {
		return waitsFor(definition, "composes a kind that is defined by")
	}
	if revision := d.RevisionOf(kind); revision != nil && d.ailing(revision) {
		return waitsFor(revision, "composes a kind that should be installed by")
	}
	for _, pkg := range d.Packages() {
		if graph.NamedAfter(pkg, group) && d.ailing(pkg) {
			return waitsFor(pkg, "composes a kind that should be installed by")
		}
	}
	return finding{}
}

// functions blames a function only if the error names it, and is not that function's own answer.
func (d Diagnosis) functions(n *graph.Node) (f finding) {
	says := strings.Join(d.errorsOf(n), "; ")
	if strings.Contains(says, "fatal result") {
		return f
	}
	for _, key := range d.FunctionsOf(n) {
		function := d.Function(key.Name)
		switch {
		case !slices.Contains(words(says), key.Name):
		case function != nil && d.ailing(function):
			f.add(waitsFor(function, "is composed by"))
		case function == nil && (!d.Dump || strings.Contains(says, "cannot find an active FunctionRevision")):
			f.add(d.functionMissing(key, "it says "+says, Failing))
		}
	}
	return f
}

func (d Diagnosis) functionMissing(key kube.Key, evidence string, severity Severity) finding {
	f := held(FunctionMissing, severity, key.Name, key.String()+" does not exist; "+evidence).rootedIn(key)
	for _, other := range d.All(graph.Functions) {
		if strings.HasSuffix(key.Name, path.Base(other.Source())) || strings.HasSuffix(other.GetName(), key.Name) {
			return f.advising(
				fmt.Sprintf("The pipeline calls the function %s, which is installed under the name %s", key.Name, other.GetName()),
				fmt.Sprintf("Set functionRef.name to %s in the pipeline. Do not install the package a second time: "+
					"two packages with one source stop the package manager.", other.GetName()))
		}
	}
	return f
}

// parts leads from a claim to its composite, and from a composite to what it has composed.
func (d Diagnosis) parts(n *graph.Node) (f finding) {
	why := "is composed of"
	if _, isClaim := d.CompositeOf(n); isClaim {
		why = "stands for its composite,"
	}
	for _, key := range d.Under(n) {
		switch part := d.Get(key); {
		case part != nil && part != n:
			f.add(waitsFor(part, why))
		case part == nil && d.Missing(key) && crossplane.Healthy(n.Object) && !d.young(n):
			f.add(held(PartMissing, Failing, "", key.String()+" does not exist"))
		}
	}
	return f
}

// circuit reads the breaker by which core drops a composite's watch events when there are too many.
func (d Diagnosis) circuit(n *graph.Node) finding {
	c := n.Condition("Responsive")
	if c.Status != "False" {
		return finding{}
	}
	return held(CircuitOpen, Failing, n.Kind.Plural(), c.String())
}

// pinned says that a composite does not follow the latest revision of its Composition.
func (d Diagnosis) pinned(n *graph.Node) finding {
	current, revisions := d.RecipeOf(n), d.RevisionsOf(n)
	if !graph.Pinned(n) || !current.Is(graph.CompositionRevisions) || len(revisions) == 0 {
		return finding{}
	}
	number := func(revision *graph.Node) int64 { return kube.Int(revision.Object, "spec", "revision") }
	latest := slices.MaxFunc(revisions, func(a, b *graph.Node) int { return cmp.Compare(number(a), number(b)) })
	if number(latest) <= number(current) {
		return finding{}
	}
	why, cure := "its compositionUpdatePolicy is Manual", "set compositionRevisionRef.name to "+latest.GetName()+
		", or compositionUpdatePolicy to Automatic"
	if graph.Machinery(n).Object["compositionUpdatePolicy"] != "Manual" {
		why, cure = "its compositionRevisionSelector does not match the latest", "give the Composition the selector's labels"
	}
	return held(RevisionPinned, Warning, current.GetName(), why).advising(
		fmt.Sprintf("It follows revision %d of its Composition, and not the latest, %d, since %s",
			number(current), number(latest), why),
		"If it is to get the Composition's changes, "+cure+". Do that in its claim if it has one. Compare the two "+
			"revisions first: a resource that the new one lacks is deleted.")
}
