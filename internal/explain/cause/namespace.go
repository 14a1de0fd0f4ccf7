package cause

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The conditions in which the namespace controller reports its last sweep.
const (
	ContentFailure   = "NamespaceDeletionContentFailure"
	discoveryFailure = "NamespaceDeletionDiscoveryFailure"
	contentRemaining = "NamespaceContentRemaining"
)

// OfNamespace returns what holds a namespace, or would. For one that is terminating,
// it is empty only if nothing that can be seen is left.
func (d Diagnosis) OfNamespace(name string) []Hold {
	if d.Phase(name) == graph.Gone {
		return d.walk(func(*graph.Node) finding {
			return held(ForcedFinalize, Stuck, "", "no namespace "+name+" exists")
		}, d.In(name)...)
	}
	// To start at the top makes each chain as long as it can be.
	roots := slices.SortedStableFunc(slices.Values(d.In(name)),
		func(a, b *graph.Node) int { return cmp.Compare(height(b), height(a)) })
	holds := d.walk(func(n *graph.Node) finding {
		f := d.deletion(n)
		if n.GetNamespace() == name && !d.Reopened(name) {
			if f.empty() {
				f = d.unswept(n)
			}
			f.add(d.sweepRisks(n))
		}
		return f
	}, roots...)
	holds = append(holds, d.ofCluster(name)...)
	if self := d.Namespace(name); self != nil {
		holds = append(holds, d.walk(d.ownReasons, self)...)
	}
	if d.Phase(name) == graph.Terminating &&
		!slices.ContainsFunc(holds, func(h Hold) bool { return h.Severity.HoldsDeletion() }) {
		holds = append(holds, d.lastResort(name)...)
	}
	return holds
}

func height(n *graph.Node) int {
	return slices.Index([]crossplane.Role{crossplane.Managed, crossplane.Composite, crossplane.Claim}, n.Kind.Role)
}

// unswept is the rule for an object that its namespace's deletion has not reached.
func (d Diagnosis) unswept(n *graph.Node) finding {
	namespace := d.Namespace(n.GetNamespace())
	if n.Deleting() || !namespace.Deleting() {
		return finding{}
	}
	if failure := namespace.Condition(ContentFailure); failure.Status == "True" {
		if deadWebhook.MatchString(failure.Message) {
			return finding{} // The namespace itself reports that.
		}
		return held(SweepIncomplete, Stuck, "", "its deletion fails: "+failure.String())
	}
	if !d.overdue(namespace) {
		return finding{}
	}
	return held(SweepIncomplete, Waiting, "", d.whyUnswept(namespace))
}

func (d Diagnosis) whyUnswept(namespace *graph.Node) string {
	switch {
	case slices.ContainsFunc(d.In(namespace.GetName()), func(n *graph.Node) bool { return n.Kind == graph.Pods }):
		return "the sweep deletes Pods first, and stops while one remains"
	case namespace.Condition(contentRemaining).Status == "Unknown":
		return "the namespace has no conditions, so no sweep has finished"
	}
	return "the sweep has not deleted it"
}

// deadWebhook matches the API server's words for a webhook that it could not call.
var deadWebhook = regexp.MustCompile(`conversion webhook for \S+ Kind=\w+ failed|failed calling webhook`)

// ownReasons is the rule for the namespace object.
func (d Diagnosis) ownReasons(self *graph.Node) finding {
	if d.Reopened(self.GetName()) {
		return held(Reopened, Stuck, "", "it has the annotation "+graph.ReopenedFrom)
	}
	var f finding
	if !self.Deleting() {
		return f
	}
	for _, finalizer := range self.GetFinalizers() {
		f.add(d.finalizer(self, finalizer))
	}
	finalizers, _, _ := unstructured.NestedStringSlice(self.Object.Object, "spec", "finalizers")
	for _, finalizer := range finalizers {
		if finalizer != "kubernetes" {
			f.add(held(OtherFinalizer, d.byAge(self), finalizer, "spec.finalizers has "+finalizer))
		}
	}
	if failure := self.Condition(ContentFailure); failure.Status == "True" && deadWebhook.MatchString(failure.Message) {
		f.add(held(WebhookDown, Stuck, "", failure.String()))
	}
	for _, gap := range d.Unlisted() {
		remaining := self.Condition(contentRemaining)
		if remaining.Status == "True" && strings.Contains(remaining.Message, " "+gap.Kind.Resource+"."+gap.Kind.Group+" ") {
			f.add(held(HiddenContent, d.byAge(self), "", remaining.String()))
			break
		}
	}
	return f
}

// ofCluster returns the faults outside a namespace that hold it.
func (d Diagnosis) ofCluster(name string) []Hold {
	severity := Failing
	if d.Phase(name) == graph.Terminating {
		severity = Stuck
	}
	var holds []Hold
	for _, gv := range d.Dead {
		key := graph.APIServices.Key("", gv.Version+"."+gv.Group)
		service := cmp.Or(d.Get(key), &graph.Node{Object: kube.Named(kube.APIService, "", key.Name), Kind: graph.APIServices})
		evidence := "discovery of " + gv.String() +
			" fails, so its objects cannot be listed; it says " + service.Condition("Available").String()
		holds = append(holds,
			Hold{Node: service, Cause: DeadAPIService, Severity: severity, About: key.Name, Evidence: evidence})
	}
	for _, h := range d.Unconvertible() {
		if h.Severity = severity; h.Field("spec", "scope") != "Cluster" {
			holds = append(holds, h)
		}
	}
	return holds
}

// unanswering matches the errors of a server that could not be reached, and those of a cache that waits for one.
var unanswering = regexp.MustCompile(
	`Post "|Timeout|deadline|initializing|try again|too many requests|endpoints available`)

// Unconvertible returns a hold for each kind that its conversion webhook keeps from being read.
func (d Diagnosis) Unconvertible() (holds []Hold) {
	for _, gap := range d.Gaps {
		crd := d.Get(d.CRDOf(gap.Kind))
		if gap.Reason == graph.Forbidden || crd == nil || crd.Field("spec", "conversion", "strategy") != "Webhook" ||
			slices.ContainsFunc(holds, func(h Hold) bool { return h.Node == crd }) {
			continue
		}
		field := func(path ...string) string {
			return crd.Field(append([]string{"spec", "conversion", "webhook", "clientConfig"}, path...)...)
		}
		server := cmp.Or(field("url"), "Service "+field("service", "namespace")+"/"+field("service", "name"))
		cause := WebhookDown
		if _, said, converts := strings.Cut(gap.Reason, "conversion webhook"); converts && !unanswering.MatchString(said) {
			cause = ConversionRefused
		}
		holds = append(holds, Hold{
			Node: crd, Cause: cause, Severity: Failing,
			Evidence: fmt.Sprintf("its conversion webhook is %s, and its objects cannot be listed: %s", server, gap.Reason),
		})
	}
	return holds
}

// lastResort keeps a terminating namespace from an all-clear that it has not earned.
func (d Diagnosis) lastResort(name string) []Hold {
	self := d.Namespace(name)
	if left := d.In(name); len(left) > 0 {
		return d.walk(func(n *graph.Node) finding {
			if n.Deleting() {
				return d.unanswered(n)
			}
			return held(SweepIncomplete, Waiting, "", d.whyUnswept(self))
		}, left...)
	}
	for _, typ := range []string{ContentFailure, discoveryFailure} {
		if c := self.Condition(typ); c.Status == "True" {
			return []Hold{
				{Node: self, Cause: SweepIncomplete, Severity: Waiting, Evidence: "its last sweep failed: " + c.String()},
			}
		}
	}
	if d.overdue(self) && self.Condition(contentRemaining).Status == "Unknown" {
		return []Hold{{Node: self, Cause: SweepIncomplete, Severity: Waiting, Evidence: d.whyUnswept(self)}}
	}
	return nil
}
