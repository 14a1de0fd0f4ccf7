package explain

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// needs are what Connect needs for one managed resource, and how each stands.
type needs struct {
	usage     *kube.Object
	usageGone bool

	configKind kind
	configName string
	config     lookup

	secret     secretRef // The one that is gone, else one inside the namespace, else any.
	secretGone bool
}

func (n needs) configString() string { return n.configKind.name + " " + n.configName }

// configKey tells apart the configs of two providers that have one name.
func (n needs) configKey() string { return n.configKind.Group + n.configString() }

func (n needs) chain() []string {
	var chain []string
	switch {
	case n.usageGone:
		chain = append(chain, "its "+usageKind+" is gone")
	case n.usage != nil && len(n.usage.GetFinalizers()) == 0:
		chain = append(chain, "its "+usageKind+" exists, with no finalizer")
	case n.usage != nil:
		chain = append(chain, "its "+usageKind+" exists")
	}
	switch {
	case n.config.missing:
		chain = append(chain, n.configString()+" is gone")
	case n.config.object != nil:
		chain = append(chain, n.configString()+" exists")
	}
	switch {
	case n.secretGone:
		chain = append(chain, n.secret.String()+" is gone")
	case n.secret.name != "":
		chain = append(chain, n.secret.String()+" holds the credentials")
	}
	return chain
}

func (d *diagnosis) needsOf(ctx context.Context, o object) needs {
	n := needs{usage: d.usages[o.GetUID()].Object, configName: kube.String(o.Object, "spec", "providerConfigRef", "name")}
	if k, ok := d.cluster.providerKind(o.kind, usageKind); ok && k.namespaced {
		n.usageGone = n.usage == nil && !d.cluster.unlisted[k.groupKind()]
	}
	var ok bool
	if n.configKind, ok = d.cluster.providerKind(o.kind, cmp.Or(kube.String(o.Object, "spec", "providerConfigRef", "kind"), configKind)); !ok || n.configName == "" {
		return n
	}
	namespace := ""
	if n.configKind.namespaced {
		namespace = d.name
	}
	if n.config = d.cluster.get(ctx, n.configKind, namespace, n.configName); n.config.object == nil {
		return n
	}
	for _, ref := range secretRefs(n.config.object, "spec") {
		if ref.namespace != "" && d.cluster.get(ctx, secrets, ref.namespace, ref.name).missing {
			n.secret, n.secretGone = ref, true
			break
		}
		if n.secret.namespace != d.name {
			n.secret = ref
		}
	}
	return n
}

// resourceHolds diagnoses a managed resource.
func (d *diagnosis) resourceHolds(ctx context.Context, o object) []hold {
	n := d.needsOf(ctx, o)
	var holds []hold
	if h, ok := d.resourceCause(o, n); ok {
		h.object, h.needs = o, n
		holds = append(holds, h)
	}
	if kube.Deleting(o.Object) || !o.deletesExternal() {
		return holds
	}
	warn := func(cause Cause, about, evidence string) {
		holds = append(holds, hold{object: o, cause: cause, severity: Warning, about: about, evidence: evidence, needs: n})
	}
	if n.configKind.namespaced && n.config.object != nil {
		warn(ConfigInside, n.configString(), "it uses "+n.configString())
	}
	if n.secret.namespace == d.name && !n.secretGone {
		warn(CredentialsInside, n.secret.String(), "its config uses "+n.secret.String())
	}
	if n.usageGone && d.phase() == Terminating && len(holds) == 0 {
		warn(UsageRefused, "", "its usage is gone already, and the sweep has yet to reach it")
	}
	if n.usage != nil && len(n.usage.GetFinalizers()) == 0 {
		warn(UsageUnprotected, "", "its usage lacks "+crossplane.ConfigUsageFinalizer)
	}
	return holds
}

// resourceCause goes in the reconciler's order, so it finds the cause that stops it.
func (d *diagnosis) resourceCause(o object, n needs) (hold, bool) {
	synced, certain := kube.ConditionOf(o.Object, "Synced"), d.certain(o.Object)
	failure := ""
	if synced.Status == "False" && synced.Reason != "ReconcilePending" && synced.Reason != "ReconcilePaused" {
		failure = cmp.Or(synced.Message, synced.Reason)
	}
	says := func(words string) bool { return strings.Contains(failure, words) }
	// Deletion raises the generation. Older providers do not record it.
	stale := synced.ObservedGeneration != 0 && synced.ObservedGeneration < o.GetGeneration()

	switch {
	case pausedByAnnotation(o.Object):
		return hold{cause: Paused, severity: certain, evidence: annotatedPaused}, true
	case o.pausedByPolicies():
		return hold{cause: Paused, severity: certain, evidence: "its spec.managementPolicies is empty"}, true
	case !o.deletesExternal():
	case says("cannot determine creation result") && kube.Annotation(o.Object, crossplane.CreatePending) != "":
		return hold{cause: CreatePending, severity: certain, evidence: synced.String()}, true
	case n.config.missing:
		return hold{cause: ConfigGone, severity: certain, about: n.configKey(), evidence: synced.String()}, true
	case n.secretGone:
		return hold{cause: CredentialsGone, severity: certain, about: n.configKey(), evidence: synced.String()}, true
	case stale:
	case says("because it is being terminated") && says("usage") && d.phase() == Terminating:
		return hold{cause: UsageRefused, severity: Stuck, evidence: synced.String()}, true
	case says("connect failed"):
		return hold{cause: ConnectFailing, severity: certain, evidence: synced.String()}, true
	case says("observe failed"):
		return hold{cause: ObserveFailing, severity: certain, evidence: synced.String()}, true
	case !kube.Deleting(o.Object):
	case says("is still running"):
		return hold{cause: AsyncRunning, severity: Waiting, evidence: synced.String()}, true
	default:
		if h, ok := d.deletionCause(o, failure); ok {
			return h, true
		}
	}
	if !d.overdue(o.Object) {
		return hold{}, false
	}
	evidence := d.deletedAgo(o) + ", and still says " + synced.String()
	if stale {
		evidence = fmt.Sprintf("%s, at generation %d; its Synced condition is from generation %d", d.deletedAgo(o), o.GetGeneration(), synced.ObservedGeneration)
	}
	return hold{cause: NotReconciling, severity: Stuck, evidence: evidence}, true
}

// deletionCause reads how a deletion goes that has got past Observe.
func (d *diagnosis) deletionCause(o object, failure string) (hold, bool) {
	condition := func(typ string) kube.Condition { return kube.ConditionOf(o.Object, typ) }
	last := condition("LastAsyncOperation")
	switch {
	case strings.Contains(failure, "delete failed"):
		return hold{cause: DeleteFailing, severity: Stuck, evidence: condition("Synced").String()}, true
	case last.Status == "False" && (strings.Contains(last.Reason, "Delete") || strings.Contains(last.Reason, "Destroy")):
		// Synced is True again while upjet retries.
		return hold{cause: DeleteFailing, severity: Stuck, evidence: last.String()}, true
	case failure != "":
		return hold{cause: ReconcileError, severity: d.byAge(o.Object), evidence: condition("Synced").String()}, true
	case condition("AsyncOperation").Reason == "Ongoing":
		return hold{cause: AsyncRunning, severity: Waiting, evidence: condition("AsyncOperation").String()}, true
	case condition("Ready").Reason == "Deleting":
		return hold{cause: AsyncRunning, severity: Waiting, evidence: d.deletedAgo(o) + ", and says " + condition("Ready").String() + " with no error"}, true
	}
	return hold{}, false
}
