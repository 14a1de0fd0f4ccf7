// Package remedy turns causes into advice, and into the writes that package fix carries out.
//
// A remedy acts only on what was explained, does no more to the cloud than the objects
// already ask for, and goes round no protection that still has something to protect. On a
// guess it neither deletes nor leaks: both ways are then alternatives.
package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/fix"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Step is part of a remedy. Not each has a command.
type Step struct {
	Text    string `json:"text"`
	Command string `json:"command,omitempty"`
	// Edit is YAML for the user's own manifests, where the cure belongs in those.
	Edit string `json:"edit,omitempty"`

	actions []fix.Action
	// grounds are facts that its ID must stand for, beyond the cause and the actions.
	grounds []string
}

func doing(text string, actions ...fix.Action) Step { return Step{Text: text, actions: actions} }

func (s Step) writes() bool { return len(s.actions) > 0 }

// A Remedy is steps to run in order, and other ways out, of which one is enough.
type Remedy struct {
	Steps, Alternatives []Step
}

func advice(text string) Remedy { return Remedy{Steps: []Step{{Text: text}}} }

func (m *Remedy) add(other Remedy) {
	m.Steps, m.Alternatives = append(m.Steps, other.Steps...), append(m.Alternatives, other.Alternatives...)
}

// oneStep joins steps, for an alternative.
func oneStep(steps []Step) (joined Step) {
	for _, s := range steps {
		joined.Text = strings.TrimSpace(joined.Text + " " + s.Text)
		joined.Edit = strings.TrimSpace(joined.Edit + "\n" + s.Edit)
		joined.actions = append(joined.actions, s.actions...)
		joined.grounds = append(joined.grounds, s.grounds...)
	}
	return joined
}

// Remedies writes the remedies of one report.
type Remedies struct {
	cause.Diagnosis
	// Offers has all that the cases so far can carry out.
	Offers []Offer

	question  []string
	variables Variables
	// heldBack has the conflict that the cure of an object would bring about. The guard fills it in.
	heldBack map[kube.Key]conflict
	// interpreted counts the cases so far.
	interpreted int
}

// New returns a writer whose commands start with question: the call of repro that gives this report.
// It adds to variables, which may be nil.
func New(d cause.Diagnosis, question []string, variables Variables) *Remedies {
	if variables == nil {
		variables = Variables{}
	}
	return &Remedies{Diagnosis: d, question: question, variables: variables}
}

// A Case is the holds that share a cause and a remedy.
type Case struct {
	Holds []cause.Hold
	Remedy
}

// lookedAtClosely is how many cases of a report get the close look that takes time.
const lookedAtClosely = 40

// Cases groups holds, worst first. The namespace home, which must have been read whole,
// is reopened at most once: in the last case that needs it, after all that come before.
func (r *Remedies) Cases(home string, holds []cause.Hold) []Case {
	cases := r.cases(home, holds)
	for i := range cases {
		r.offer(&cases[i])
	}
	return cases
}

func (r *Remedies) cases(home string, holds []cause.Hold) []Case {
	slices.SortStableFunc(holds, func(a, b cause.Hold) int {
		if a.Severity != b.Severity {
			return a.Severity.Rank() - b.Severity.Rank()
		}
		// A resource makes a better example than what is merely left beside it.
		return len(b.GetFinalizers()) - len(a.GetFinalizers())
	})
	var cases, reopening []Case
	for _, group := range GroupBy(holds, func(h cause.Hold) string {
		return fmt.Sprint(h.Cause, "/", h.About, "/", r.conflictKey(h))
	}) {
		r.interpreted++
		group[0] = r.Interpret(group[0], r.interpreted <= lookedAtClosely)
		if group[0].WriterGone && r.conflictOf(group[0]).risk <= twinUnseen &&
			!slices.ContainsFunc(group, func(h cause.Hold) bool { return !h.Deleting() || r.needsReopening(h) }) {
			cases = append(cases, Case{group, r.targetGone(group)})
			continue
		}
		if r.conflictOf(group[0]).risk != noRisk {
			cases = append(cases, Case{group, r.guarded(home, group)})
			continue
		}
		c := Case{group, r.ofCause(home, group)}
		if slices.ContainsFunc(group, func(h cause.Hold) bool { return r.needsReopening(h) && namespaceOf(h) == home }) {
			reopening = append(reopening, c)
			continue
		}
		if i := slices.IndexFunc(group, r.needsReopening); i >= 0 {
			c.add(reopenElsewhere(group[i]))
		}
		cases = append(cases, c)
	}
	if len(reopening) == 0 {
		return cases
	}
	last := &reopening[len(reopening)-1]
	for i := range reopening[:len(reopening)-1] {
		reopening[i].add(
			advice("The remedy for " + string(last.Holds[0].Cause) + ", below, then reopens the namespace for these too."))
	}
	last.add(r.reopen(home, nil))
	lasting := slices.IndexFunc(append(slices.Clip(cases), Case{}), func(c Case) bool {
		return len(c.Holds) == 0 || c.Holds[0].Severity != cause.Stuck
	})
	return slices.Insert(cases, lasting, reopening...)
}

func reopenElsewhere(h cause.Hold) Remedy {
	return advice("Namespace " + namespaceOf(h) + " must be reopened for this: run `repro explain " + namespaceOf(h) +
		"`.")
}

func namespaceOf(h cause.Hold) string {
	if h.Kind == graph.Namespaces {
		return h.GetName()
	}
	return h.GetNamespace()
}

func nodesOf(holds []cause.Hold) []*graph.Node {
	var nodes []*graph.Node
	seen := map[*graph.Node]bool{}
	for _, h := range holds {
		if !seen[h.Node] {
			nodes, seen[h.Node] = append(nodes, h.Node), true
		}
	}
	return nodes
}

// needsReopening says whether h's cure needs an object to be created in a namespace that
// refuses that.
func (r *Remedies) needsReopening(h cause.Hold) bool {
	switch h.Cause {
	case cause.UsageRefused, cause.Reopened, cause.ForcedFinalize:
		return true
	case cause.ConfigGone, cause.CredentialsGone, cause.InputSecretGone, cause.Paused, cause.CreatePending:
		return h.Managed() && crossplane.DeletesExternal(h.Object) && r.lacksInside(h.Node)
	}
	return false
}

// lacksInside says whether a resource's usage, config or Secret has been swept.
func (r *Remedies) lacksInside(n *graph.Node) bool {
	namespace := n.GetNamespace()
	if r.Reopened(namespace) {
		return true
	}
	usage, _ := r.ConfigUsageOf(n)
	config, _ := r.ConfigOf(n)
	return r.Phase(namespace) == graph.Terminating &&
		(r.Missing(usage) || r.Missing(config) && config.Namespace == namespace ||
			slices.ContainsFunc(r.MissingSecrets(n),
				func(s cause.MissingSecret) bool { return s.Secret.Namespace == namespace }))
}

const deleteResourcesFirst = "Before you delete the namespace, " +
	"delete its managed resources, and wait until they are gone."

// advices has the causes whose cure is not a command that could be printed.
var advices = map[cause.Cause]string{
	cause.CreateLoop: "Pause the resource, and look in the cloud for duplicates, since each create may have made one. " +
		"The provider does not find what it has made. So check that nothing, such as a Composition or a GitOps tool, " +
		"overwrites crossplane.io/external-name, and that nothing else deletes the external resource. Else " +
		"upgrade the provider.",
	cause.CircuitOpen: "Find what keeps changing the object that the evidence names, with `kubectl get -w -o yaml " +
		"--show-managed-fields`. Most often the Composition and another controller both set one field, or a function " +
		"gives a new value each time, such as a time or a list in another order. The circuit then closes by itself.",
	cause.PartMissing: "Annotate it, so that it is reconciled and composes that again. If nothing changes, " +
		"look at Crossplane's log.",
	cause.PodFailing: "See its log, and the events below.",
	cause.CoreDown: "Get that pod running: see its log, with its init container's. Do not uninstall " +
		"Crossplane's CRDs.",
	cause.AsyncRunning: "Follow the operation in the cloud. If the cloud shows none, check that the provider runs.",
	cause.NotReady: "Nothing that was read says why, so repro names no cause. If it is new, wait. " +
		"Else look at what it stands for, and at its controller's log.",
	cause.ProviderDown: "repro does not know why. Look at the package's pod and its log. " +
		"Once that runs, each resource goes on by itself. " + keepPackages,
	cause.PackageUnhealthy: "repro does not know this error. Look at Crossplane's log, and try another version in " +
		"spec.package. " + keepPackages,
	cause.DependencyMissing: "Install the package that the evidence names, " +
		"or change spec.package of the one that is there " +
		"to a version that fits. " + keepPackages,
	cause.ConversionRefused: "Move the provider to a version whose webhook takes this object, " +
		"by a change of spec.package. " +
		"Until then you can read and mend the object in the version that it is stored in, which needs no webhook: " +
		"`kubectl get PLURAL.VERSION.GROUP`, with a version from the CRD's status.storedVersions. " +
		"Do not delete the CRD, since each of its objects would go too.",
	cause.GarbageCollector: "Wait a minute, " +
		"since the garbage collector notices a new kind only every 30 s. If it lasts, look at " +
		"the log of kube-controller-manager: an API group or a conversion webhook that is down can stop the collector.",
	cause.ReferenceUnseen: "Ask someone who may list every managed resource to run repro explain, " +
		"or add what `kubectl get managed -A -o yaml` prints to the input.",
	cause.ReferenceEmpty: "If it has only just become Ready, " +
		"wait a minute for the others to retry. Else its status lacks " +
		"the field that they need: give them the value itself, in place of the reference.",
	cause.ReferenceCycle: "In your manifests, take one of these references out. Put it back once the resources are Ready.",
	cause.EditNotApplied: "If an operation runs, follow it in the cloud. Else check that the provider runs, " +
		"and that the resource's managementPolicies have Update.",
	cause.InUse: "This protection works as designed, so nothing here goes round it. " +
		"If this object is to go, end the use, and run repro explain again. Delete the user only if that is to go too, " +
		"with what it manages.",
	cause.OtherFinalizer: "Look at the controller that owns this finalizer. What it guards, " +
		"and what its removal would leak, is not known here. Once it is gone, run repro explain again.",
	cause.WebhookDown: "Get the server behind the webhook running again. " +
		"For a conversion webhook, that is most often the provider's pod.",
	cause.SweepIncomplete: "If an admission rule refuses the deletion, its owner must decide: " +
		"nothing here goes round it. Else look at kube-controller-manager and, for a Pod, at its node.",
	cause.HiddenContent:     "Ask someone who may list these kinds to run repro explain.",
	cause.ConfigInside:      deleteResourcesFirst + " Or move them to a ClusterProviderConfig.",
	cause.CredentialsInside: deleteResourcesFirst + " Or keep the Secret in another namespace.",
	cause.UsageUnprotected: deleteResourcesFirst +
		" A provider on crossplane-runtime v2.5 can protect its usages, but not each does.",
}

const keepPackages = "Do not delete the package or a revision of it: their CRDs would go too, with each resource."

// ofCause returns a case's own steps, without the reopening.
func (r *Remedies) ofCause(home string, holds []cause.Hold) Remedy {
	first, nodes := holds[0], nodesOf(holds)
	var m Remedy
	switch {
	case first.Cure != "":
		m = ownCure(first)
	case slices.Contains([]cause.Cause{
		cause.ConnectFailing, cause.ObserveFailing, cause.DeleteFailing, cause.ReconcileError, cause.WarningEvent,
	}, first.Cause):
		m = r.unknownError(first)
	default:
		m = r.byCause(home, holds)
	}
	m.add(r.runAgain(first))
	m.add(rollBack(first))
	if slices.Contains([]cause.Cause{
		cause.ConfigGone, cause.CredentialsGone, cause.InputSecretGone, cause.SecretKeyMissing,
		cause.ConnectFailing, cause.ObserveFailing,
	}, first.Cause) {
		m.Alternatives = append(m.Alternatives, releaseInstead(
			"If the external resource or its whole cloud is gone already, or is to stay, release the resource.", nodes)...)
	}
	return m
}

func (r *Remedies) byCause(home string, holds []cause.Hold) (m Remedy) {
	first, nodes := holds[0], nodesOf(holds)
	switch first.Cause {
	case cause.ConfigMismatch:
		m = r.useNamesake(first, nodes)
	case cause.StaleStatus:
		m = wakeComposites(nodes)
	case cause.Paused:
		m = r.unpause(home, nodes)
	case cause.CreatePending:
		m = r.resolveCreate(nodes)
	case cause.ConfigGone, cause.CredentialsGone, cause.InputSecretGone:
		if !first.Managed() {
			return advice("Create " + first.Root.String() + ", or point the config at a Secret that exists.")
		}
		m = r.restore(slices.DeleteFunc(slices.Clone(nodes), r.lacksInside))
		if first.Cause == cause.ConfigGone {
			m.Alternatives = r.otherConfigs(first)
		} else if !r.Doomed(first.Node) {
			m.Alternatives = []Step{{Text: "If another Secret is meant, mend the name or the namespace in the reference."}}
		}
	case cause.ReferenceMissing, cause.SelectorEmpty, cause.SelectorAmbiguous, cause.UpdateLoop, cause.NeverReady,
		cause.CompositionMissing, cause.FunctionMissing:
		m = r.editInGit(first)
	case cause.AlreadyExists:
		m = r.adopt(nodes)
	case cause.UpgradeStopped:
		m = r.finishUpgrade(first)
	case cause.DependantGone:
		m.Steps = dropFinalizer(nodes, first.About,
			"Remove that finalizer. It only kept this object for the Object that has gone, so that is safe.")
	case cause.UsageOrphaned:
		m.Steps = dropFinalizer(nodes, crossplane.ConfigUsageFinalizer,
			"Remove the finalizer, which has no resource left to wait for. A usage has no external resource. "+
				"But if its resource's finalizer was removed by force, that one has leaked already.")
	case cause.UsageDropped:
		m.Steps = dropFinalizer(nodes, crossplane.UsageFinalizer,
			"Remove the finalizer of this leftover, and keep its user. That deletes nothing else, and a Usage has no "+
				"external resource. Its protection ends, so if you still want that, first put a Usage into the Composition.")
	case cause.NamesakeInUse:
		m = advice(
			"Upgrade the provider to one on crossplane-runtime v2.3 or later, " +
				"which counts a config's users in its own namespace.")
		m.Alternatives = dropFinalizer(nodes, crossplane.ConfigFinalizer,
			"Remove the config's finalizer, which has no user of this config to wait for. A config has no external resource.")
	case cause.Deadlock:
		m = breakCycles(holds)
	case cause.DeadAPIService:
		m = removeAPIService(first.Node)
	case cause.NotReconciling:
		pods := crossplane.RevisionLabel
		if first.Composes() || first.Kind.IsPlatform() {
			pods = "app=" + graph.CoreApp
		}
		m = advice("If this lasts, get the controller of " + first.Kind.Plural() + " running again; it then goes on by " +
			"itself. Look at its pod's restarts and log: `kubectl get pods -A -l " + pods + "`.")
	default:
		if text, ok := advices[first.Cause]; ok {
			m = advice(text)
		}
	}
	return m
}
