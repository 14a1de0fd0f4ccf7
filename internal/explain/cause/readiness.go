package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Core does not look at a composed resource's conditions. It takes one as ready only if a function says so.

// PartName returns the name that a composed resource has in its Composition.
func PartName(part *graph.Node) string {
	return kube.Annotation(part.Object, "crossplane.io/composition-resource-name")
}

// readiness says why a composite is not Ready, though none of its parts is in trouble.
func (d Diagnosis) readiness(n *graph.Node) (f finding) {
	ready := n.Condition("Ready")
	if ready.Status != "False" || len(d.Composed(n)) == 0 {
		return f
	}
	var done []*graph.Node
	for _, part := range d.awaited(n) {
		switch {
		case part.Condition("Ready").Status == "True":
			if d.Now.Sub(graph.ParseTime(part.Condition("Ready").LastTransitionTime)) >= d.Patience {
				done = append(done, part)
			}
		case part.Kind.Role == crossplane.Config || !d.young(part):
			// A config never has conditions, but another kind may get them after a moment.
			f.add(held(NeverReady, Failing, n.Kind.Plural()+"/"+PartName(part),
				"it has no Ready condition, and "+n.String()+" says "+ready.String()).at(n, part, "is composed of"))
		}
	}
	// A part that a warning is about may be why a function holds the others back.
	if len(done) > 0 && (len(d.standingWarnings(n)) == 0 || ready.Message != "") {
		f.add(d.unreported(n, done[0]))
	}
	return f
}

// awaited returns the parts that a composite counts as not ready. Its message names only the first few.
func (d Diagnosis) awaited(composite *graph.Node) (parts []*graph.Node) {
	names := words(composite.Condition("Ready").Message)
	for _, key := range d.Composed(composite) {
		part := d.Get(key)
		if part == nil || d.ailing(part) {
			continue
		}
		unnamed := slices.Contains(names, "more") && part.Kind.Role == crossplane.Config
		if unnamed || len(names) == 0 || slices.Contains(names, PartName(part)) {
			parts = append(parts, part)
		}
	}
	return parts
}

const addAutoReady = "- step: ready\n  functionRef: {name: %s}"

// unreported finds out why no function reports a part that is Ready.
func (d Diagnosis) unreported(n, part *graph.Node) finding {
	evidence := fmt.Sprintf("%s is Ready, and it still says %s", part, n.Condition("Ready"))
	recipe, steps := d.RecipeOf(n), d.Steps(n)
	template := d.templateOf(n, PartName(part))
	unreported := held(ReadinessUnreported, Failing, n.Kind.Plural(), evidence)
	autoReady := slices.IndexFunc(steps, func(step *kube.Object) bool { return d.runs(step, "auto-ready") })
	composition := d.compositionName(n)
	switch {
	case template != nil && len(kube.Maps(template, "readinessChecks")) > 0:
		return unreported.advising(
			fmt.Sprintf("%s is Ready, but does not pass its readinessChecks in %s: %v",
				part, composition, template.Object["readinessChecks"]),
			"Mend those checks so that they fit what the resource shows, or remove them, so that its Ready condition counts.")
	case n.Condition("Ready").Message == "" && len(steps) > 0:
		return unreported.advising("A function in "+composition+" marks the composite itself as not ready",
			"Look at the step that sets the readiness of the desired composite, and at what it waits for.")
	case template != nil || autoReady >= 0 && !slices.ContainsFunc(steps[autoReady+1:], d.mayCompose):
	case autoReady >= 0:
		return unreported.advising(
			"All that it waits for is Ready, but in "+composition+" function-auto-ready runs before the step that composes it",
			"Move that step to the end of the pipeline. It sees only what earlier steps have composed.")
	case recipe != nil && len(steps) > 0:
		name := "function-auto-ready"
		for _, function := range d.All(graph.Functions) {
			if strings.HasSuffix(function.Source(), "function-auto-ready") {
				name = function.GetName()
			}
		}
		return unreported.advising(
			"All that it waits for is Ready, but no step of "+composition+" reports that",
			"Add a last step with function-auto-ready to the pipeline, and install that function if you have not. "+
				"Or have your own function set each resource's readiness.").editing(fmt.Sprintf(addAutoReady, name))
	}
	says := "Its conditions are out of date, since " + part.String() + " is Ready"
	if c := n.Condition("Responsive"); c.Status == "False" {
		says = "Its conditions are out of date: the circuit breaker dropped the event that " + part.String() + " is Ready"
		evidence += "; it says " + c.String()
	} else if recipe == nil {
		return unreported.advising("All that it waits for is Ready, so no step reports that, or its status is out of date",
			"See whether its Composition ends with function-auto-ready, and add that if not. "+
				"If it does, annotate the composite, so that it is reconciled.")
	}
	return held(StaleStatus, Failing, n.Kind.Plural(), evidence).advising(says, "")
}

// runs says whether a step calls one of the well-known functions, under whatever name that is installed.
func (d Diagnosis) runs(step *kube.Object, function string) bool {
	name := kube.String(step, "functionRef", "name")
	installed := d.Function(name)
	return strings.Contains(name, function) || installed != nil && strings.Contains(installed.Source(), function)
}

func (d Diagnosis) mayCompose(step *kube.Object) bool {
	return !slices.ContainsFunc([]string{"auto-ready", "sequencer", "status-transformer", "tag-manager", "protection"},
		func(function string) bool { return d.runs(step, function) })
}

func (d Diagnosis) compositionName(composite *graph.Node) string {
	if composite.Is(graph.Compositions) {
		return composite.String()
	}
	if name := kube.String(graph.Machinery(composite), "compositionRef", "name"); name != "" {
		return "Composition " + name
	}
	return "the Composition"
}

// templates returns the resources of a composite's Composition that are written for patch-and-transform,
// in the function's input or in Crossplane v1's own mode.
func (d Diagnosis) templates(composite *graph.Node) (all []*kube.Object) {
	recipe := cmp.Or(d.RecipeOf(composite), composite)
	if recipe != composite || recipe.Is(graph.Compositions) {
		all = kube.Maps(recipe.Object, "spec", "resources")
	}
	for _, step := range d.Steps(composite) {
		if kube.String(step, "input", "kind") == "Resources" {
			all = append(all, kube.Maps(step, "input", "resources")...)
		}
	}
	return all
}

func (d Diagnosis) templateOf(composite *graph.Node, name string) *kube.Object {
	for _, template := range d.templates(composite) {
		if kube.String(template, "name") == name {
			return template
		}
	}
	return nil
}
