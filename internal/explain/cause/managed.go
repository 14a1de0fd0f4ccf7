package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// managed is the rule of a managed resource's own finalizer.
func (d Diagnosis) managed(n *graph.Node) finding {
	if f := d.pausedResource(n); !f.empty() || !crossplane.DeletesExternal(n.Object) {
		return f
	}
	// Runtime v2 deletes nothing, and writes no status, while another finalizer is there.
	if n.Deleting() && len(meta.NonGCFinalizers(n)) > 1 && d.OnRuntimeV2(n.Kind) {
		return finding{}
	}
	if f := d.beforeObserve(n); !f.empty() || !n.Deleting() || stale(n) {
		return f
	}
	return d.afterObserve(n)
}

func (d Diagnosis) pausedResource(n *graph.Node) finding {
	if crossplane.PausedByPolicies(n.Object) {
		return held(Paused, d.broken(n), "policies", "its spec.managementPolicies is empty")
	}
	return d.paused(n)
}

// stale says whether Synced is from before the last change, such as the deletion.
// Older providers do not record the generation.
func stale(n *graph.Node) bool {
	generation := n.Condition("Synced").ObservedGeneration
	return generation != 0 && generation < n.GetGeneration()
}

// beforeObserve goes in the reconciler's order, so it finds the cause that stops it.
func (d Diagnosis) beforeObserve(n *graph.Node) finding {
	failure, synced, certain := crossplane.FailureOf(n.Object), n.Condition("Synced").String(), d.broken(n)
	if failure == crossplane.CreateIncomplete && kube.Annotation(n.Object, crossplane.CreatePending) != "" {
		return held(CreatePending, certain, "", synced)
	}
	if config, ok := d.ConfigOf(n); ok && d.Missing(config) {
		return d.configMissing(n, config)
	}
	if missing := d.MissingSecrets(n); len(missing) > 0 {
		secret, cause := missing[0], CredentialsGone
		if secret.Input {
			cause = InputSecretGone
		}
		return held(cause, certain, secret.Secret.String(),
			fmt.Sprintf("%s, at %s, does not exist; the resource says %s",
				secret.Secret, secret.Path, synced)).rootedIn(secret.Secret).advising(d.secretMissing(secret), "")
	}
	if f := d.keysOfResource(n); !f.empty() {
		return f
	}
	key, _ := d.ConfigOf(n)
	switch config := d.Get(key); {
	case stale(n):
	case config != nil && strings.Contains(synced, fmt.Sprintf("%s %q not found", key.GroupKind(), key.Name)):
		severity := certain
		if d.young(config) {
			severity = Waiting
		}
		return held(NotReconciling, severity, "",
			key.String()+" exists, so no reconcile has ended since that was made; the resource still says "+synced)
	case failure == crossplane.UsageRefused && d.Phase(n.GetNamespace()) != graph.Active:
		return held(UsageRefused, Stuck, "", synced)
	case failure == crossplane.ConnectFailed:
		return held(ConnectFailing, certain, "", synced)
	case failure == crossplane.ObserveFailed:
		return held(ObserveFailing, certain, "", synced)
	}
	return finding{}
}

// secretMissing says so, or where else the Secret is.
func (d Diagnosis) secretMissing(missing MissingSecret) string {
	says := missing.Secret.String() + ", which its config names, does not exist"
	if missing.Input {
		says = missing.Secret.String() + ", which it names, does not exist"
	}
	switch others := d.Namesakes(missing.Secret); {
	case len(missing.Candidates) > 1 && missing.Secret == missing.Candidates[1]:
		return says + ": a namespaced object reads Secrets only in its own namespace, whichever its reference names"
	case len(others) > 0:
		return says + ", though " + others[0].String() + " does"
	}
	return says
}

// afterObserve reads how a deletion goes that has got past Observe.
func (d Diagnosis) afterObserve(n *graph.Node) finding {
	failure := crossplane.FailureOf(n.Object)
	synced := n.Condition("Synced").String()
	last := n.Condition("LastAsyncOperation")
	switch {
	case failure == crossplane.StillRunning:
		return held(AsyncRunning, Waiting, "", synced)
	case failure == crossplane.DeleteFailed:
		return held(DeleteFailing, Stuck, "", synced)
	case last.Status == "False" && (strings.Contains(last.Reason, "Delete") || strings.Contains(last.Reason, "Destroy")):
		// Synced is True again while upjet retries.
		return held(DeleteFailing, Stuck, "", last.String())
	case failure == crossplane.UsageRefused:
		return held(NotReconciling, Waiting, "", "its namespace takes a usage again, and the provider has yet to retry")
	case failure != crossplane.NoFailure:
		return held(ReconcileError, d.byAge(n), "", synced)
	case d.packageTrouble(n) != "":
	case n.Condition("AsyncOperation").Reason == "Ongoing":
		return held(AsyncRunning, Waiting, "", n.Condition("AsyncOperation").String())
	case n.Condition("Ready").Reason == "Deleting":
		return held(AsyncRunning, Waiting, "", d.deletedAgo(n)+", and says "+n.Condition("Ready").String()+" with no error")
	}
	return finding{}
}

// A MissingSecret is one that a managed resource needs, and that does not exist.
type MissingSecret struct {
	graph.SecretRef
	Secret kube.Key
	// Input says that the resource itself names it, and not its config.
	Input bool
}

// MissingSecrets returns the missing credentials of n's config, and then n's own inputs.
func (d Diagnosis) MissingSecrets(n *graph.Node) []MissingSecret {
	var missing []MissingSecret
	blamed := func(ref graph.SecretRef) bool {
		return strings.Contains(n.Condition("Synced").Message, `"`+ref.Candidates[0].Name+`" not found`)
	}
	add := func(ref graph.SecretRef, input, needed bool) {
		// With two candidates, the provider's own error says whether the missing one counts.
		i := slices.IndexFunc(ref.Candidates, d.Missing)
		if i >= 0 && (blamed(ref) || needed && d.allMissing(ref)) {
			missing = append(missing, MissingSecret{ref, ref.Candidates[i], input})
		}
	}
	if key, _ := d.ConfigOf(n); d.Get(key) != nil {
		for _, ref := range graph.SecretRefs(d.Get(key)) {
			add(ref, false, !ref.Idle)
		}
	}
	// Many providers delete without their inputs, and some references are outputs.
	for _, ref := range graph.SecretRefs(n) {
		add(ref, true, !n.Deleting() && errorIsAbout(n, ref))
	}
	return missing
}

// sweepRisks says what the deletion of its namespace could take away from a resource.
func (d Diagnosis) sweepRisks(n *graph.Node) finding {
	var f finding
	if n.Deleting() || !n.Has(crossplane.ManagedFinalizer) || !crossplane.DeletesExternal(n.Object) {
		return f
	}
	key, _ := d.ConfigOf(n)
	if config := d.Get(key); config != nil {
		if config.Kind.Namespaced {
			f.add(held(ConfigInside, Warning, key.String(), "it uses "+key.String()))
		}
		for _, ref := range graph.SecretRefs(config) {
			if secret := ref.Candidates[0]; !ref.Idle && secret.Namespace == n.GetNamespace() && d.Get(secret) != nil {
				f.add(held(CredentialsInside, Warning, secret.String(), "its config uses "+secret.String()))
				break
			}
		}
	}
	if key, _ := d.ConfigUsageOf(n); d.Get(key) != nil && len(d.Get(key).GetFinalizers()) == 0 {
		f.add(held(UsageUnprotected, Warning, "", "its usage lacks "+crossplane.ConfigUsageFinalizer))
	}
	return f
}

// Needs describes how the things stand that a managed resource needs to connect.
func (d Diagnosis) Needs(n *graph.Node) []string {
	var lines []string
	absent := " does not exist"
	if d.Doomed(n) {
		absent = " is gone"
	}
	state := func(what string, key kube.Key) {
		if d.Missing(key) {
			lines = append(lines, what+absent)
		} else if d.Get(key) != nil && d.Doomed(n) {
			lines = append(lines, what+" exists")
		}
	}
	if !n.Managed() {
		return nil
	}
	// A resource that has never connected has no usage, and needs none yet.
	if usage, ok := d.ConfigUsageOf(n); ok && d.Doomed(n) {
		state("its "+crossplane.ConfigUsageKind, usage)
	}
	if config, ok := d.ConfigOf(n); ok {
		state(config.String(), config)
	}
	for _, secret := range d.MissingSecrets(n) {
		state(secret.Secret.String(), secret.Secret)
	}
	return slices.Compact(lines)
}
