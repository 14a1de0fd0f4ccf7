package cause

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// crossedSelectors finds a composed resource whose selector matches a resource of its own composite, and has
// bound one from outside. A reference with no selector, and labels that only the outsider has, are meant to share.
func (d Diagnosis) crossedSelectors(n *graph.Node) (f finding) {
	composite := d.ControllerOf(n)
	if !n.Managed() || composite == nil || !composite.Composes() {
		return f
	}
	selectors := looseSelectors(n)
	if len(selectors) == 0 {
		return f
	}
	for _, r := range crossplane.References(n.Object) {
		path := strings.TrimSuffix(r.Path[:strings.LastIndex(r.Path, ".")+1]+strings.TrimSuffix(r.Field, "s"), "Ref")
		wanted, loose := selectors[path]
		// A list that is selected by labels may well be meant to reach across composites.
		if !loose || r.Labels != nil || len(wanted) > 0 && strings.HasSuffix(r.Field, "Refs") {
			continue
		}
		matches := func(o *graph.Node) bool { return wanted.AsSelector().Matches(labels.Set(o.GetLabels())) }
		targets := d.Follow(n, r).Nodes
		if len(targets) != 1 || !matches(targets[0]) {
			continue
		}
		bound, owner, parts := targets[0], d.ControllerOf(targets[0]), d.Owned(composite)
		own := slices.IndexFunc(parts, func(o *graph.Node) bool { return o != n && o.Kind == bound.Kind && matches(o) })
		if owner == nil || owner == composite || own < 0 {
			continue
		}
		asks := "has neither matchLabels nor matchControllerRef, so it matches each " + bound.Kind.Name
		if len(wanted) > 0 {
			asks = fmt.Sprintf("has no matchControllerRef, and both have its labels {%s}", wanted)
		}
		f.add(held(SelectorCrossed, Warning, n.Kind.Plural()+path, path+"Selector "+asks).advising(
			fmt.Sprintf("Its selector has bound %s, which belongs to %s, though its own composite has %s",
				bound, owner, parts[own]),
			fmt.Sprintf("If its own is meant, set matchControllerRef: true in %sSelector, in %s. Check the spelling, since "+
				"an unknown field is dropped in silence. A selector is resolved only once, so then remove its reference and "+
				"the value that it has filled in from the resource. If the cloud cannot change that value in place, the "+
				"resource must be made again, and until then %s must not be deleted.",
				path, d.compositionName(composite), owner)))
	}
	return f
}

// looseSelectors returns the labels of each selector with no matchControllerRef, by its path without "Selector".
func looseSelectors(n *graph.Node) map[string]labels.Set {
	selectors := map[string]labels.Set{}
	kube.Walk(n.Object.Object["spec"], "spec", func(f kube.Visited) bool {
		fields, isMap := f.Value.(map[string]any)
		path, isSelector := strings.CutSuffix(f.Path, "Selector")
		if isMap && isSelector && fields["matchControllerRef"] == nil {
			selectors[path] = labels.Set{}
			for key, value := range kube.FieldsAt(&kube.Object{Object: fields}, "matchLabels") {
				selectors[path][key] = fmt.Sprint(value)
			}
		}
		return f.Name != "manifest"
	})
	return selectors
}
