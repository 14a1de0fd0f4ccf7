package explain

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

func unhealthy(s graph.Snapshot) Report {
	o := patient
	o.Unhealthy = true
	return Diagnose(graph.New(s), nil, o)
}

func TestADeletionThatWaitsForAHealthyObjectIsNoAllClear(t *testing.T) {
	for name, objects := range map[string][]string{
		"an owner": {
			"{apiVersion: b.org/v1, kind: Tenant, metadata: {name: t, DELETED, finalizers: [foregroundDeletion]}}",
			database("part", "", "ownerReferences: [{uid: Tenant-t, controller: true, blockOwnerDeletion: true}]", ""),
		},
		"a claim": {
			"{apiVersion: b.org/v1, kind: Team, metadata: {name: c, DELETED, finalizers: [" + crossplane.ClaimFinalizer +
				"]}, spec: {compositeDeletePolicy: Foreground, resourceRef: {apiVersion: b.org/v1, kind: Tenant, name: t}}}",
			"{apiVersion: b.org/v1, kind: Tenant, metadata: {name: t}, status: {HEALTHY}}",
		},
	} {
		if r := unhealthy(cluster(t, objects...)); r.Status() != 1 {
			t.Errorf("%s gives:\n%s", name, r.Text())
		}
	}
}

func TestPodsThatCannotBeListedAreNoAllClear(t *testing.T) {
	s := cluster(t, vpc)
	s.Gaps = []graph.Gap{{Verb: "list", Kind: graph.Pods, Reason: graph.Forbidden, Outside: true}}
	if r := unhealthy(s); r.Status() != 2 {
		t.Errorf("the status is %d:\n%s", r.Status(), r.Text())
	}
}

func TestWhatHasOnlyMetadataIsNeitherCheckedNorBlamed(t *testing.T) {
	s := cluster(t,
		`{apiVersion: b.org/v1, kind: Tenant, metadata: {name: t}, status: {HEALTHY},
  spec: {crossplane: {resourceRefs: [{apiVersion: c.org/v1, kind: Widget, name: w}]}}}`,
		"{apiVersion: c.org/v1, kind: Widget, metadata: {name: w}}",
		"{CORE, kind: CompositeResourceDefinition, metadata: {name: tenants.b.org}}",
		"{CORE, kind: ManagedResourceDefinition, metadata: {name: vpcs.ec2.a.org}}")
	says(t, unhealthy(s), "No trouble was found", "Checked: 1 composite.")
	g := graph.New(s)
	says(t, Diagnose(g, g.Get(kube.KeyOf(s.Objects[0])), patient), "Widget w", "!under it")
}

func TestAFindingWithNoCommandOutlastsAFix(t *testing.T) {
	refused, held := failing("VPC", "v", quota), database("db", paused, finalized, "")
	first := unhealthy(cluster(t, refused, held))
	if !slices.ContainsFunc(first.findings(), func(f Finding) bool { return len(commands(f.Remedy)) > 0 }) {
		t.Fatalf("want a command in:\n%s", first.Text())
	}
	// What has just been cured can still show, until its controller has looked at it.
	for later, want := range map[string]int{refused: 1, held: 0, vpc: 0} {
		if got := unhealthy(cluster(t, later)).Uncured(first); got != want {
			t.Errorf("got %d, want %d with %s", got, want, later)
		}
	}
}

func TestAFileWithNoWarningsDoesNotCountAsCheckedForThem(t *testing.T) {
	claims := map[graph.Focus]string{{Unhealthy: true}: "the events", {Kind: "vpc", Name: "v"}: "its events"}
	for focus, claim := range claims {
		for revision, words := range map[int][]string{
			0:                   {"!" + claim, "An earlier release"},
			graph.SavedRevision: {claim, "!An earlier release"},
		} {
			content, _ := json.Marshal(graph.Saved{
				APIVersion: graph.SavedVersion, Kind: graph.SavedKind, Revision: revision, Focus: focus, Snapshot: cluster(t, vpc),
			})
			says(t, fromDump(t, string(content), focus), words...)
		}
	}
}
