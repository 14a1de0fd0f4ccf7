package cause

import (
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// recipe follows a failing composite to its Composition, that one's revision, and its functions.
func (d Diagnosis) recipe(n *graph.Node) (f finding) {
	synced := n.Condition("Synced")
	if n.Kind.Role != crossplane.Composite || crossplane.FailureOf(n.Object) == crossplane.NoFailure {
		return f
	}
	for _, key := range d.Recipe(n) {
		if d.Missing(key) {
			return held(CompositionMissing, Warning, key.String(),
				key.String()+" does not exist; it says "+synced.String()).rootedIn(key)
		}
	}
	if strings.Contains(synced.Message, "no compatible Composition") {
		return held(CompositionMissing, Warning, n.Kind.Plural(),
			"none is for its kind and its selector; it says "+synced.String())
	}
	for _, key := range d.Functions(n) {
		if function := d.Get(key); d.Missing(key) {
			f.add(
				held(FunctionMissing, Warning, key.Name, key.String()+" does not exist; it says "+synced.String()).rootedIn(key))
		} else if function != nil && strings.Contains(synced.Message, key.Name) && d.ailing(function) {
			f.add(waitsFor(function, "is composed by"))
		}
	}
	return f
}

const resourceNameAnnotation = "crossplane.io/composition-resource-name"

// parts leads from a claim to its composite, and from a composite to what it has composed.
func (d Diagnosis) parts(n *graph.Node) (f finding) {
	parts, why := d.Composed(n), "is composed of"
	if composite, ok := d.CompositeOf(n); ok {
		parts, why = []kube.Key{composite}, "stands for its composite,"
	}
	for _, key := range parts {
		switch part := d.Get(key); {
		case part == nil || part == n:
		case height(part) > 0 || d.ailing(part) || part.Managed() && !d.resource(part).empty():
			f.add(waitsFor(part, why))
		case height(part) < 0 && !part.Managed() && part.Condition("Ready").Status != "True" && d.awaits(n, part):
			name := kube.Annotation(part.Object, resourceNameAnnotation)
			f.add(held(NeverReady, Warning, n.Kind.Plural()+"/"+name,
				"it has no Ready condition, and "+n.String()+" says "+n.Condition("Ready").String()).at(n, part, why))
		}
	}
	return f
}

// awaits says whether a composite counts a part as not ready. It lists only the first few of those.
// A config never has conditions, but another kind may get them after a moment.
func (d Diagnosis) awaits(composite, part *graph.Node) bool {
	ready, name := composite.Condition("Ready"), kube.Annotation(part.Object, resourceNameAnnotation)
	words := strings.FieldsFunc(ready.Message, func(r rune) bool { return r == ' ' || r == ',' })
	isConfig := part.Kind.Role == crossplane.Config
	return ready.Status == "False" && (isConfig || !d.young(part)) &&
		(slices.Contains(words, name) ||
			isConfig && slices.Contains(words, "more") && !slices.ContainsFunc(d.Composed(composite),
				func(key kube.Key) bool { return d.Get(key) == nil || d.ailing(d.Get(key)) }))
}
