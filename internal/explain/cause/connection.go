package cause

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A connection detail goes from a resource's Secret through the Composition and the XRD's filter into the
// composite's Secret, and from there into the claim's. No step reports that it has dropped one.

// connectionDetails finds the step at which the details of a composite are lost.
func (d Diagnosis) connectionDetails(n *graph.Node) finding {
	if _, isClaim := d.CompositeOf(n); isClaim || n.Condition("Synced").Status != "True" {
		return finding{}
	}
	secret, writes := graph.ConnectionSecretOf(n)
	if claim := d.ClaimOf(n); claim != nil {
		wanted, wants := graph.ConnectionSecretOf(claim)
		if wants && !writes {
			return lost(wanted, "the composite has no writeConnectionSecretToRef").advising(
				wanted.String()+" is never written, since the composite has no Secret of its own to copy it from",
				"Set spec.writeConnectionSecretsToNamespace in "+d.compositionName(n)+", to a namespace such as Crossplane's.")
		}
		if wants {
			secret = wanted
		}
	}
	if !writes {
		return finding{}
	}
	var published []string
	for _, template := range d.templates(n) {
		for _, detail := range kube.Maps(template, "connectionDetails") {
			key := kube.String(detail, "fromConnectionSecretKey")
			published = append(published, cmp.Or(kube.String(detail, "name"), key))
			if f := d.detailSource(n, d.partNamed(n, kube.String(template, "name")), key, secret); !f.empty() {
				return f
			}
		}
	}
	xrd := d.DefinitionOf(n.Kind.GroupKind())
	if xrd == nil {
		return finding{}
	}
	allowed := stringsAt(xrd.Object, "spec", "connectionSecretKeys")
	dropped, unfilled := without(published, allowed), without(allowed, published)
	if len(dropped) == 0 || len(unfilled) == 0 {
		return finding{}
	}
	return lost(secret, "the XRD's connectionSecretKeys are "+list(allowed)).advising(
		fmt.Sprintf("%s lacks its keys: %s publishes %s, and the connectionSecretKeys of %s let only %s through",
			secret, d.compositionName(n), list(dropped), xrd, list(allowed)),
		"Make the names agree: rename the connectionDetails in the Composition, or add their names to the XRD's "+
			"connectionSecretKeys. Crossplane v1 takes a change of those only once its pod has restarted.")
}

func lost(secret kube.Key, evidence string) finding {
	return held(ConnectionDetailsLost, Failing, evidence, evidence+", and "+secret.String()+" depends on that")
}

// detailSource checks that a part has the key from which a detail is taken.
func (d Diagnosis) detailSource(composite, part *graph.Node, key string, secret kube.Key) finding {
	if part == nil || key == "" || !crossplane.Healthy(part.Object) || !part.Managed() && !part.Composes() {
		return finding{}
	}
	source, writes := graph.ConnectionSecretOf(part)
	if !writes {
		return lost(secret, "the part "+PartName(part)+" has no writeConnectionSecretToRef").advising(
			fmt.Sprintf("%s lacks a key, since %s writes no connection Secret to take %q from", secret, part, key),
			"In "+d.compositionName(composite)+", give that resource a writeConnectionSecretToRef with a namespace and a "+
				"name of its own, such as one made from the composite's UID.")
	}
	if filled, _, known := graph.KeysOf(d.Get(source)); known && !slices.Contains(filled, key) {
		return lost(secret, "the Secret of the part "+PartName(part)+" has no key "+key).advising(
			fmt.Sprintf("%s lacks a key, since it is taken from %q of %s, which has %s", secret, key, source, list(filled)),
			"In "+d.compositionName(composite)+", set fromConnectionSecretKey to a key that the Secret has. "+
				"For a value in the resource's status, use the type FromFieldPath.")
	}
	return finding{}
}

// connectionSecret looks at the Secret of a healthy object that is at the end of that way.
func (d Diagnosis) connectionSecret(n *graph.Node) finding {
	key, writes := graph.ConnectionSecretOf(n)
	if !crossplane.Healthy(n.Object) || d.young(n) {
		return finding{}
	}
	if !writes {
		return d.unpublished(n)
	}
	filled, _, known := graph.KeysOf(d.Get(key))
	state := "is empty"
	if d.Missing(key) {
		state = "does not exist"
	} else if !known || len(filled) > 0 {
		return finding{}
	}
	cure := "The provider publishes nothing for this kind, or only at the create, so that an adopted resource has none. " +
		"Take the values from status.atProvider, as with a FromFieldPath connection detail in a Composition."
	if n.Composes() {
		cure = "Have a step of " + d.compositionName(n) + " publish connectionDetails, from resources that each have a " +
			"writeConnectionSecretToRef. The XRD's connectionSecretKeys, if it has any, must list their names."
	}
	return held(ConnectionDetailsLost, Warning, key.String(), key.String()+" "+state).
		advising("It is Ready, but its connection Secret, "+key.String()+", "+state, cure)
}

// unpublished finds a composite of Crossplane v2 whose Composition expects a connection Secret as in v1.
func (d Diagnosis) unpublished(n *graph.Node) finding {
	recipe := d.RecipeOf(n)
	if kube.FieldsAt(n.Object, "spec", "crossplane") == nil || recipe == nil ||
		slices.ContainsFunc(d.Composed(n), func(key kube.Key) bool { return key.Kind == graph.Secrets.Name }) {
		return finding{}
	}
	expects := recipe.Field("spec", "writeConnectionSecretsToNamespace") != "" ||
		slices.ContainsFunc(d.templates(n), func(t *kube.Object) bool { return t.Object["connectionDetails"] != nil })
	if !expects {
		return finding{}
	}
	return held(ConnectionDetailsLost, Warning, n.Kind.Plural(), "it composes no Secret").advising(
		d.compositionName(n)+" has connection details, but a composite of Crossplane v2 writes no connection Secret",
		"Compose a Secret with those values in the pipeline, as one more resource.")
}
