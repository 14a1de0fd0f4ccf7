package remedy

import (
	"regexp"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/fix"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// ownCure returns the cure that a rule or the table of messages has given a hold.
func ownCure(h cause.Hold) Remedy {
	step := Step{Text: h.Cure, Edit: h.Edit}
	if h.Known != nil && !h.Known.Retry {
		step.Text += " No retry will help until then."
	}
	return Remedy{Steps: []Step{step}}
}

// cloudAnswer matches the ways in which the clouds' libraries quote an answer.
var cloudAnswer = regexp.MustCompile(
	`(?i)api error|status ?code|googleapi: |unexpected status|Code="|\b[45]\d\d [A-Z][a-z]+|\w+Exception\b`)

// unknownError is the advice for an error that the table of messages lacks.
func (r *Remedies) unknownError(h cause.Hold) Remedy {
	const retries = " The controller retries by itself."
	where := "its spec"
	if owner := r.ControllerOf(h.Node); owner != nil && owner.Composes() {
		where = "the Composition of " + owner.String()
	}
	if config, named := r.ConfigOf(h.Node); named && h.Cause == cause.ConnectFailing {
		return advice("repro does not know this error. It comes before any call about this resource, so look first at " +
			config.String() + " and its credentials. If it names a value of the resource, such as a region, mend that in " +
			where + "." + retries)
	}
	if h.Cause == cause.DeleteFailing && (cloudAnswer.MatchString(h.Error) || len(h.Blockers) > 0) {
		says := "The cloud refuses the deletion, in the words above. Most often something still depends on the external " +
			"resource, or protects it. If that may go, delete or detach it first, " +
			"in the cloud if no resource here manages it."
		if len(h.Blockers) > 0 {
			says += " These may be in the way: " + strings.Join(h.Blockers, "; ") + "."
		}
		return advice(says + retries)
	}
	if h.Managed() && cloudAnswer.MatchString(h.Error) {
		return advice("The cloud itself refuses the call. Cure the error above: in " + where +
			" if it names a value, and else in the cloud. If the spec is right, the provider sends it wrongly, " +
			"so upgrade that." +
			retries)
	}
	return advice("repro does not know this error, and so names no cause. If it names a value, mend that in " + where +
		". Else see the controller's log, and try its latest version, or the last one that worked." + retries)
}

// rollBack is an alternative for a trouble that an upgrade may have brought.
func rollBack(h cause.Hold) Remedy {
	if h.Upgraded == nil {
		return Remedy{}
	}
	return Remedy{Alternatives: []Step{{Text: "It began with the upgrade to " + h.Upgraded.Field("spec", "image") +
		". Read that release's notes, and put spec.package of " + graph.PackageName(h.Upgraded) +
		" back to the earlier version if they allow it."}}}
}

// runAgain is the last step for an Operation that has given up, unless the cure is about just that.
func (r *Remedies) runAgain(h cause.Hold) Remedy {
	if !h.Is(graph.Operations) || !strings.Contains(h.Condition("Succeeded").Message, "failure limit") ||
		h.Known != nil && h.Known.ID == "operation-gave-up" {
		return Remedy{}
	}
	says := "This Operation has reached its failure limit, and does not run again. After the cure, create a new one"
	if owner := r.ControllerOf(h.Node); owner != nil {
		says += ", or wait for the next of " + owner.String()
	}
	return advice(says + ".")
}

// useNamesake points resources that have never connected at the config that has the name which they ask for.
func (r *Remedies) useNamesake(h cause.Hold, nodes []*graph.Node) Remedy {
	step := Step{
		Text: "If " + h.Root.String() + " is for the account that you mean, set spec.providerConfigRef.kind to " +
			h.Root.Kind + " in " + r.manifestOf(h.Node) + ":",
		Edit: nested("spec.providerConfigRef", "kind: "+h.Root.Kind+"\nname: "+h.Root.Name),
	}
	for _, n := range nodes {
		if n.Manager() != "" || r.ControllerOf(n) != nil || len(n.GetOwnerReferences()) > 0 {
			return Remedy{Steps: []Step{step}} // A write would be undone.
		}
	}
	patch := fix.Patch{Objects: nodes}
	patch.Fields.Spec.ProviderConfigRef = map[string]string{"kind": h.Root.Kind, "name": h.Root.Name}
	step.actions, step.grounds = []fix.Action{patch}, []string{string(r.Get(h.Root).GetUID())}
	return Remedy{Steps: []Step{step}}
}

// otherConfigs offers the configs that exist, to a resource whose own is missing.
func (r *Remedies) otherConfigs(h cause.Hold) []Step {
	if r.Doomed(h.Node) || crossplane.Healthy(h.Object) {
		return nil
	}
	return []Step{{Text: "If another config is meant, name it in spec.providerConfigRef, in " + r.manifestOf(h.Node) +
		". A resource with no providerConfigRef asks for the one named default."}}
}

func wakeComposites(nodes []*graph.Node) Remedy {
	return Remedy{Steps: []Step{doing("Annotate the composite, so that it is reconciled. The Composition needs no change "+
		"for that. If it then still says so, a step keeps that resource from counting as ready.", fix.Wake{Objects: nodes})}}
}
