package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The rules of pods and Deployments: those of core, of a package, or of a composite.

func (d Diagnosis) workload(n *graph.Node) finding {
	trouble := d.runtimeTrouble(d.withPods(n))
	if trouble == "" {
		return finding{}
	}
	if revision := d.revisionRunBy(n); revision != nil && d.ailing(revision) {
		return waitsFor(revision, "runs")
	}
	cause, severity := PodFailing, Failing
	if n.App() != "" {
		cause = CoreDown
	}
	if d.young(n) {
		severity = Waiting
	}
	return held(cause, severity, cmp.Or(n.App(), n.String()), trouble).withError(trouble)
}

func (d Diagnosis) revisionRunBy(n *graph.Node) *graph.Node {
	if owner := d.ControllerOf(n); owner != nil && owner.IsRevision() {
		return owner
	}
	return d.RevisionNamed(n.GetLabels()[crossplane.RevisionLabel])
}

// withPods returns a node, and for a Deployment its pods too. Their ReplicaSet is named after it, with a hash.
func (d Diagnosis) withPods(n *graph.Node) []*graph.Node {
	nodes := []*graph.Node{n}
	if n.Kind != graph.Deployments {
		return nodes
	}
	for _, pod := range d.In(n.GetNamespace()) {
		if pod.Kind != graph.Pods {
			continue
		}
		owner := cmp.Or(metav1.GetControllerOf(pod), &metav1.OwnerReference{})
		hash, isIts := strings.CutPrefix(owner.Name, n.GetName()+"-")
		if isIts && !strings.Contains(hash, "-") || n.App() != "" && pod.App() == n.App() {
			nodes = append(nodes, pod)
		}
	}
	return nodes
}

// downOf returns the Deployment or a pod of core or of its RBAC manager, if none of its pods runs well.
func (d Diagnosis) downOf(app string) *graph.Node {
	var down *graph.Node
	for _, n := range d.Running(app) {
		switch {
		case n.Deleting():
		case d.runtimeTrouble(d.withPods(n)) != "":
			if down == nil || n.Kind == graph.Deployments {
				down = n
			}
		case n.Kind == graph.Pods && n.Field("status", "phase") == "Running":
			return nil
		}
	}
	return down
}

// revisionRuntime says what is wrong with the Deployment and the pods of a revision, if anything.
func (d Diagnosis) revisionRuntime(revision *graph.Node) string {
	if awaitsActivation(revision) {
		return ""
	}
	return d.runtimeTrouble(slices.Concat(d.PodsOf(revision), d.DeploymentsOf(revision)))
}

func awaitsActivation(revision *graph.Node) bool {
	return revision.Condition("RuntimeActive").Status == "False"
}

func (d Diagnosis) runtimeTrouble(nodes []*graph.Node) string {
	var troubles []string
	for _, n := range nodes {
		says := deploymentTrouble(n)
		// A pod that has ended stays beside its successor.
		if n.Kind == graph.Pods && !n.Deleting() && (n.Field("status", "phase") != "Failed" || len(nodes) == 1) {
			says = d.podTrouble(n)
		}
		if len(says) > 0 && len(troubles) < 3 {
			troubles = append(troubles, n.String()+" "+strings.Join(says, ", and "))
		}
	}
	return strings.Join(troubles, "; ")
}

func deploymentTrouble(n *graph.Node) (says []string) {
	if n.Kind != graph.Deployments {
		return nil
	}
	_, set := kube.Field(n.Object, "spec", "replicas")
	if set && kube.Int(n.Object, "spec", "replicas") == 0 && (n.App() != "" || isOwnedByRevision(n)) {
		says = append(says, "is scaled to 0 replicas")
	}
	if c := n.Condition("ReplicaFailure"); c.Status == "True" {
		return append(says, "says "+c.String()) // Its other conditions follow from that.
	}
	for _, c := range BadConditions(n) {
		says = append(says, "says "+c.String())
	}
	return says
}

func isOwnedByRevision(n *graph.Node) bool {
	return slices.ContainsFunc(n.GetOwnerReferences(), func(owner metav1.OwnerReference) bool {
		return strings.HasPrefix(owner.APIVersion, crossplane.Provider.Group+"/")
	})
}

func (d Diagnosis) podTrouble(pod *graph.Node) (says []string) {
	if c := pod.Condition("PodScheduled"); c.Status == "False" {
		return []string{"says " + c.String()}
	}
	if reason := pod.Field("status", "reason"); reason != "" {
		says = append(says, "is "+reason+": "+pod.Field("status", "message"))
	}
	for _, container := range slices.Concat(kube.Maps(pod.Object, "status", "initContainerStatuses"),
		kube.Maps(pod.Object, "status", "containerStatuses")) {
		if trouble := d.containerTrouble(container); trouble != "" {
			says = append(says, "has the container "+kube.String(container, "name")+", which "+trouble)
		}
	}
	ready := pod.Condition("Ready")
	if len(says) == 0 && ready.Status == "False" && ready.Reason != "PodCompleted" && !d.young(pod) {
		says = append(says, "says "+ready.String())
	}
	if len(says) == 0 {
		return nil
	}
	for _, e := range first(d.standingWarnings(pod), 2) {
		if e.Reason != "BackOff" {
			says = append(says, "has the event "+e.Reason+": "+e.Message)
		}
	}
	return says
}

func (d Diagnosis) containerTrouble(container *kube.Object) string {
	ended := func(state string) string {
		how := &kube.Object{Object: kube.FieldsAt(container, state, "terminated")}
		return strings.TrimSpace(fmt.Sprintf("ended as %s with the exit code %d %s",
			kube.String(how, "reason"), kube.Int(how, "exitCode"), kube.String(how, "message")))
	}
	waiting, restarts := kube.String(container, "state", "waiting", "reason"), kube.Int(container, "restartCount")
	last := kube.String(container, "lastState", "terminated", "reason")
	lastEnd := graph.ParseTime(kube.String(container, "lastState", "terminated", "finishedAt"))
	switch {
	case waiting == "CrashLoopBackOff" && last != "":
		return fmt.Sprintf("is in CrashLoopBackOff after %d restarts, and last %s", restarts, ended("lastState"))
	case waiting != "" && waiting != "ContainerCreating" && waiting != "PodInitializing":
		return "is in " + waiting + ": " + kube.String(container, "state", "waiting", "message")
	case kube.Int(container, "state", "terminated", "exitCode") != 0:
		return "has " + ended("state")
	case d.Now.Sub(lastEnd) < recent && (restarts >= 3 || last == "OOMKilled"):
		return fmt.Sprintf("has restarted %d times, and last %s", restarts, ended("lastState"))
	}
	return ""
}
