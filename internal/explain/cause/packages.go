package cause

import (
	"cmp"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// pkg leads from a package to its revision, and says what is wrong with that.
func (d Diagnosis) pkg(n *graph.Node) finding {
	if f := d.paused(n); !f.empty() {
		return f
	} else if n.IsRevision() {
		return d.revision(n)
	}
	if revision := d.CurrentRevision(n); revision != nil && failing(revision).Type != "" {
		return waitsFor(revision, "has the current revision")
	}
	if c := failing(n); c.Type != "" && !d.young(n) || c.Status == "False" && c.Message != "" {
		return held(PackageUnhealthy, Warning, n.String(), c.String())
	}
	if len(kube.Conditions(n.Object)) == 0 && !d.young(n) {
		return held(NotReconciling, Warning, n.Kind.Group, "it has no conditions")
	}
	return finding{}
}

// failing returns the condition that says most of a package's or a revision's trouble, or an empty one.
func failing(n *graph.Node) kube.Condition {
	for _, typ := range []string{"RevisionHealthy", "RuntimeHealthy", "Installed", "Healthy"} {
		if c := n.Condition(typ); c.Status == "False" || c.Status == "Unknown" && c.Reason != "" {
			return c
		}
	}
	return kube.Condition{}
}

// upgradeStopped returns the condition of an active revision that cannot take over its objects, or "".
func upgradeStopped(revision *graph.Node) string {
	if c := failing(revision); revision.Active() && strings.Contains(c.Message, "already controlled by") {
		return c.String()
	}
	return ""
}

func (d Diagnosis) revision(n *graph.Node) (f finding) {
	c := failing(n)
	switch successor := d.Successor(n); {
	case successor != nil && upgradeStopped(successor) != "":
		return waitsFor(successor, "is inactive, and is to be replaced by")
	case c.Type == "" || !n.Active():
		return f
	case upgradeStopped(n) != "":
		return held(UpgradeStopped, Warning, n.String(), c.String())
	case strings.Contains(c.Message, "dependenc"):
		for _, other := range d.Dependencies(n) {
			revision := d.CurrentRevision(other)
			if failing(other).Type != "" && (revision == nil || !strings.Contains(failing(revision).Message, "dependenc")) {
				f.add(waitsFor(other, "depends on"))
			}
		}
		if f.empty() {
			f = held(DependencyMissing, Warning, n.String(), c.String())
		}
		return f
	case n.Kind.Name == crossplane.ProviderRevision.Kind:
		return held(ProviderDown, Warning, n.String(), c.String()+d.runtimeSays(n))
	}
	return held(PackageUnhealthy, Warning, n.String(), c.String()+d.runtimeSays(n))
}

// runtimeSays adds what a revision's Deployment and its pods say of their trouble.
func (d Diagnosis) runtimeSays(revision *graph.Node) (says string) {
	for _, n := range d.Owned(revision) {
		for _, c := range kube.Conditions(n.Object) {
			if n.Kind == graph.Deployments && (c.Status == "False" || c.Type == "ReplicaFailure") {
				says += "; " + n.String() + " says " + c.String()
			}
		}
	}
	for _, pod := range d.PodsOf(revision) {
		if c := pod.Condition("PodScheduled"); c.Status == "False" {
			says += "; " + pod.String() + " says " + c.String()
		}
		for _, container := range kube.Maps(pod.Object, "status", "containerStatuses") {
			if reason := kube.String(container, "state", "waiting", "reason"); reason != "" {
				says += "; " + pod.String() + " is in " + reason + ": " +
					cmp.Or(kube.String(container, "lastState", "terminated", "reason"),
						kube.String(container, "state", "waiting", "message"))
			}
		}
	}
	return says
}

// packageTrouble says what is wrong with the package that serves n's kind, if anything.
func (d Diagnosis) packageTrouble(n *graph.Node) string {
	if d.Get(d.CRDOf(n.Kind)).Deleting() {
		return "its CRD " + n.Kind.Plural() + " is being deleted, as when its provider is uninstalled"
	}
	switch revision := d.RevisionOf(n.Kind); {
	case revision == nil:
	case revision.Deleting():
		return revision.String() + " is being deleted"
	case revision.Field("spec", "desiredState") == "Inactive":
		return revision.String() + " is inactive"
	case failing(revision).Status == "False":
		return revision.String() + " says " + failing(revision).String() + d.runtimeSays(revision)
	}
	return ""
}
