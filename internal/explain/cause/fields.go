package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// These rules trace an error that is not known back to the fields of the spec, and to who has set them.

// quotedFields returns the fields of spec.forProvider whose names an error has in any spelling, or whose values.
func quotedFields(n *graph.Node, text string) (byName, byValue []string) {
	plain := func(word string) string { return strings.ToLower(strings.ReplaceAll(word, "_", "")) }
	quoted := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return strings.ContainsRune(" ,;\"'`()[]{}\n",
			r)
	}) {
		quoted[strings.Trim(word, ".:")] = true
		for part := range strings.FieldsFuncSeq(plain(word), func(r rune) bool { return r == '.' || r == ':' }) {
			quoted[part] = true
		}
	}
	kube.Walk(kube.FieldsAt(n.Object, "spec", "forProvider"), "", func(f kube.Visited) bool {
		value, _ := f.Value.(string)
		switch {
		case f.Name != strings.ToLower(f.Name) && quoted[plain(f.Name)]: // A name of one word is in too many errors.
			byName = append(byName, f.Path[1:])
			return false
		case len(value) > 3 && quoted[value] && value != n.GetName() && f.Name != "region":
			byValue = append(byValue, f.Path[1:])
		}
		return f.Name != "manifest" && f.Name != "tags" && !crossplane.Referring.MatchString(f.Name)
	})
	return byName, byValue
}

// traceFields says which fields a managed resource's error is about. One that the user
// has not set, the provider has filled in.
func (d Diagnosis) traceFields(h Hold) (s sight) {
	byName, byValue := quotedFields(h.Node, h.Error)
	paths := slices.Concat(byName, byValue)
	if len(paths) == 0 {
		return s
	}
	s.note("Of spec.forProvider, the error has the name or the value of %s.", join(paths))
	applied := h.AppliedFields()
	filled := slices.DeleteFunc(byName, func(path string) bool {
		top, _, _ := strings.Cut(firstWord(path), "[")
		return slices.ContainsFunc(applied, func(field string) bool {
			return strings.HasPrefix(field, strings.TrimSuffix(top, "s"))
		})
	})
	if len(applied) > 0 && len(filled) > 0 && hasConnected(h.Node) {
		s.says = "The error is about " + join(filled) + ", which your manifest lacks and the provider has late-initialized"
		s.cure = lateInitCure(h.Node, "spec.forProvider."+filled[0])
	}
	return s
}

func lateInitCure(n *graph.Node, field string) string {
	return "Set spec.managementPolicies to " + WithoutLateInit(n) + ", which leaves out LateInitialize, and then remove " +
		field + " from the resource. Or upgrade the provider, and then remove the field."
}

// WithoutLateInit returns policies that allow all else that a resource's allow now. Delete in a list
// would override a deletionPolicy of Orphan.
func WithoutLateInit(n *graph.Node) string {
	policies := n.Policies()
	if policies == nil || slices.Contains(policies, "*") {
		policies = []string{"Observe", "Create", "Update"}
		if crossplane.DeletesExternal(n.Object) {
			policies = append(policies, "Delete")
		}
	}
	return "[" + strings.Join(without(policies, []string{"LateInitialize"}), ", ") + "]"
}

// outdatedReference finds a value that a reference gave before its target was made again. A reference is
// resolved only once, unless its policy says otherwise.
func (d Diagnosis) outdatedReference(n *graph.Node) finding {
	says := crossplane.ErrorOf(n.Object)
	if says == "" || !absent.MatchString(says) {
		return finding{}
	}
	values := kube.Leaves(n.Object.Object["spec"], "spec")
	for _, r := range crossplane.References(n.Object) {
		field := strings.TrimSuffix(r.Path, "Ref")
		value, targets := values[field], d.Follow(n, r).Nodes
		if value == "" || !strings.Contains(says, value) || len(targets) != 1 || !crossplane.Healthy(targets[0].Object) {
			continue
		}
		name := kube.Annotation(targets[0].Object, crossplane.ExternalName)
		observed := fmt.Sprint(name, kube.FieldsAt(targets[0].Object, "status", "atProvider"),
			targets[0].Object.Object["spec"])
		if name != "" && !strings.Contains(observed, value) && !strings.Contains(value, name) {
			return held(ReferenceOutdated, Failing, targets[0].String(), n.Condition("Synced").String()).advising(
				fmt.Sprintf("%s is still %s, from when its reference was resolved, and %s is now %s", field, value, targets[0],
					name),
				"Remove "+field+" from the resource, so that the reference is resolved again. With policy.resolve: Always in "+
					r.Field+" that happens by itself.")
		}
	}
	return finding{}
}

// droppedFields finds what the user has applied and the API server has not stored.
func (d Diagnosis) droppedFields(n *graph.Node) finding {
	dropped := n.DroppedFields()
	if len(dropped) == 0 {
		return finding{}
	}
	return held(FieldDropped, Warning, join(dropped), "its last applied manifest has "+join(dropped)).advising(
		"Its manifest has "+join(dropped)+", but the stored object does not, as when the schema lacks a field",
		"Check the spelling and the indentation against `kubectl explain`. For a composite or a claim, add "+
			"the field to the XRD.")
}

// managedObject finds trouble in the Kubernetes object that a Ready resource manages.
func (d Diagnosis) managedObject(n *graph.Node) finding {
	manifest := &graph.Node{Object: &kube.Object{Object: kube.FieldsAt(n.Object, "status", "atProvider", "manifest")}}
	bad := BadConditions(manifest)
	if len(bad) == 0 || !crossplane.Healthy(n.Object) {
		return finding{}
	}
	inner := kube.KeyOf(manifest.Object).String()
	return held(NotReady, Failing, inner, inner+" says "+bad[0].String()).advising(
		"It says Ready, but "+inner+", which it manages, says "+bad[0].String(),
		"Run repro explain on that object, in the cluster that the config is for. To have this one wait for it, "+
			"set spec.readiness.policy.")
}
