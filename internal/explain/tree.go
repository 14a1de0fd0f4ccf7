package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Branch is one object of a tree, with all that it says of its own trouble.
type Branch struct {
	Ref
	// Depth is 0 for the object that was asked about, and for any that a finding leads to outside its tree.
	Depth int `json:"depth"`
	// Synced and Ready are Installed and Healthy for a package.
	Synced string `json:"synced,omitempty"`
	Ready  string `json:"ready,omitempty"`
	// State is set if the object is being deleted, does not exist, or was not read.
	State     string `json:"state,omitempty"`
	RootCause bool   `json:"rootCause,omitempty"`
	// Conditions has those that are not good.
	Conditions []string `json:"conditions,omitempty"`
	Warnings   []string `json:"warnings,omitempty"`
}

const mostWarnings = 3

// treeOf returns the subject and all under it, each before its own parts, and then the rest of each hold's chain.
func treeOf(d cause.Diagnosis, subject *graph.Node, holds []cause.Hold) (tree []Branch) {
	causes, seen := map[kube.Key]bool{}, map[kube.Key]bool{}
	for _, h := range holds {
		causes[h.Key()] = causes[h.Key()] || h.Severity != cause.Warning
	}
	var visit func(key kube.Key, depth int, withParts bool)
	visit = func(key kube.Key, depth int, withParts bool) {
		if seen[key] {
			return
		}
		seen[key] = true
		branch := branchOf(d, key)
		branch.Depth, branch.RootCause = depth, causes[key]
		tree = append(tree, branch)
		if n := d.Get(key); n != nil && withParts {
			for _, part := range d.Under(n) {
				visit(part, depth+1, true)
			}
		}
	}
	visit(subject.Key(), 0, true)
	for _, h := range holds {
		for _, wait := range h.Via {
			visit(wait.To.Key(), 0, false)
		}
	}
	return tree
}

func branchOf(d cause.Diagnosis, key kube.Key) Branch {
	n := d.Get(key)
	if n == nil {
		b := Branch{Ref: refTo(key), State: "was not read"}
		if d.Missing(key) {
			b.State = "does not exist"
		}
		return b
	}
	b := Branch{
		Ref:    refOf(n),
		Synced: statusOf(n, "Synced", "Installed", "RevisionHealthy"),
		Ready:  statusOf(n, "Ready", "RuntimeHealthy", "Healthy", "Available", "Established", "Succeeded", "Resolved"),
	}
	if n.Deleting() {
		b.State = "is being deleted"
	}
	for _, c := range cause.BadConditions(n) {
		b.Conditions = append(b.Conditions, cut(c.String()))
	}
	warnings := d.WarningsOf(n)
	for _, e := range warnings[:min(len(warnings), mostWarnings)] {
		b.Warnings = append(b.Warnings, fmt.Sprintf("Warning %s (x%d%s): %s",
			e.Reason, e.Count, lastSeen(d, e.Last), cut(e.Message)))
	}
	return b
}

func lastSeen(d cause.Diagnosis, at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return ", last " + ago(d.Now, at)
}

// statusOf returns that of the first of some conditions that an object has.
func statusOf(n *graph.Node, types ...string) string {
	conditions := kube.Conditions(n.Object)
	for _, typ := range types {
		if i := slices.IndexFunc(conditions, func(c kube.Condition) bool { return c.Type == typ }); i >= 0 {
			return conditions[i].Status
		}
	}
	return ""
}

// checked names what has been looked at of an object, so that "no trouble" says no more than that.
func checked(d cause.Diagnosis, n *graph.Node, tree []Branch) []string {
	var states []string
	for _, c := range kube.Conditions(n.Object) {
		states = append(states, c.Type+"="+c.Status)
	}
	all := []string{"its conditions (" + cmp.Or(strings.Join(states, ", "), "it has none") + ")", "its finalizers"}
	if d.SeesEventsOf(n) && !d.NoWarnings {
		all = append(all, "its events")
	}
	parts := slices.DeleteFunc(slices.Clone(tree), func(b Branch) bool {
		return b.Depth == 0 || b.State != "" || d.Get(b.key).MetadataOnly()
	})
	if len(parts) > 0 {
		all = append(all, fmt.Sprintf("the same of the %d under it", len(parts)))
	}
	if config, _ := d.ConfigOf(n); d.Get(config) != nil {
		all = append(all, "that "+config.String()+" exists")
	}
	if revision := d.RevisionOf(n.Kind); revision != nil {
		all = append(all, "the health of "+revision.String())
	}
	return all
}

// doubts returns what may be meant, or harmless, but is the first place to look if a green object is wrong.
func doubts(d cause.Diagnosis, tree []Branch) (all []string) {
	for _, b := range tree {
		n := d.Get(b.key)
		if n != nil && n.Composes() && len(all) < shown {
			all = append(all, d.IdlePatches(n, nil)...)
			all = append(all, d.InputDoubts(n)...)
		}
		if n == nil || !n.Managed() || !crossplane.Healthy(n.Object) || len(all) >= shown {
			continue
		}
		if paths := cause.Differing(n); len(paths) > 0 {
			all = append(all, fmt.Sprintf("%s has other values in status.atProvider than in spec.forProvider, for %s. "+
				"A cloud may only respell a value. If one is really old, the provider ignores that field.",
				n, strings.Join(paths[:min(len(paths), shown)], ", ")))
		}
		policies := n.Policies()
		if policies != nil && !slices.Contains(policies, "*") && !slices.Contains(policies, "Update") {
			all = append(all, n.String()+" has no Update in its managementPolicies, so no edit reaches the cloud.")
		}
		if len(kube.FieldsAt(n.Object, "spec", "initProvider")) > 0 {
			all = append(all, n.String()+" has fields in spec.initProvider, which count only at the create.")
		}
		if twin := d.TwinOf(n); twin != nil && twin.Certain {
			all = append(all, n.String()+" stands for the same external resource as "+twin.String()+".")
		}
	}
	return all
}
