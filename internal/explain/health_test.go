package explain

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// These objects have only the fields that matter. The messages are those of real controllers.
var shorthand = strings.NewReplacer(
	"THING", "apiVersion: ec2.a.org/v1",
	"CORE", "apiVersion: apiextensions.crossplane.io/v1",
	"PKG", "apiVersion: pkg.crossplane.io/v1",
	"HEALTHY", "conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'True'}]",
	"FAILS",
	"conditions: [{type: Ready, status: 'False'}, {type: Synced, status: 'False', reason: ReconcileError, message: ",
	"EMPTY", "referenced field was empty (referenced resource may not yet be ready)",
	"DELETED", "deletionTimestamp: '2026-01-01T00:00:00Z'",
)

var now = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// cluster returns a whole cluster with some objects, which are an hour old unless they say otherwise.
func cluster(t *testing.T, objects ...string) graph.Snapshot {
	t.Helper()
	s := graph.Snapshot{Now: now, Listed: []kube.Key{{Kind: "Event"}, {Kind: "Secret"}}}
	for role, kinds := range map[crossplane.Role]string{
		crossplane.Managed:     "VPC.ec2.a.org Subnet.ec2.a.org Route.ec2.a.org Object.kubernetes.crossplane.io",
		crossplane.Config:      "ProviderConfig.a.org ClusterProviderConfig.a.m.org",
		crossplane.ConfigUsage: "ProviderConfigUsage.a.org",
		crossplane.Composite:   "Tenant.b.org",
		crossplane.Claim:       "Team.b.org",
		crossplane.Package:     "Provider.PKG ProviderRevision.PKG FunctionRevision.PKG",
		"": "Function.PKG Lock.PKG Operation.ops.crossplane.io Widget.c.org Composition.CORE CompositionRevision.CORE " +
			"CompositeResourceDefinition.CORE ManagedResourceDefinition.CORE",
	} {
		groups := strings.NewReplacer("CORE", crossplane.Definition.Group, "PKG", crossplane.Provider.Group)
		for kind := range strings.FieldsSeq(groups.Replace(kinds)) {
			name, group, _ := strings.Cut(kind, ".")
			k := graph.Kind{Group: group, Version: "v1", Resource: strings.ToLower(name) + "s", Name: name, Role: role}
			s.Kinds, s.Listed = append(s.Kinds, k), append(s.Listed, k.Key("", ""))
		}
	}
	all, err := kube.Decode([]byte("---\n" + shorthand.Replace(strings.Join(objects, "\n---\n"))))
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range all {
		if o.SetUID(cmp.Or(o.GetUID(), types.UID(o.GetKind()+"-"+o.GetName()))); o.GetCreationTimestamp().Time.IsZero() {
			o.SetCreationTimestamp(metav1.NewTime(now.Add(-time.Hour)))
		}
	}
	s.Objects = all
	return s
}

func waiting(kind, name, forProvider, message string) string {
	return fmt.Sprintf("{THING, kind: %s, metadata: {name: %s}, spec: {forProvider: {%s}}, status: {FAILS %q}]}}",
		kind, name, forProvider, "cannot resolve references: "+message)
}

func failing(kind, metadata, message string) string {
	return fmt.Sprintf("{THING, kind: %s, metadata: {name: %s}, spec: {forProvider: {}}, status: {FAILS %q}]}}",
		kind, metadata, message)
}

func updates(count int, first, last string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Event, metadata: {name: e}, reason: UpdatedExternalResource, count: %d,
  involvedObject: {uid: VPC-v}, firstTimestamp: "2026-01-01T%sZ", lastTimestamp: "2026-01-01T%sZ"}`, count, first, last)
}

func revision(name, state, status string) string {
	return "{PKG, kind: ProviderRevision, metadata: {name: " + name + ", labels: {pkg.crossplane.io/package: acme}}, " +
		"spec: {desiredState: " + state + "}, status: {" + status + "}}"
}

const (
	quota = "create failed: QuotaExceeded"
	vpc   = "{THING, kind: VPC, metadata: {name: v, generation: " +
		"2}, spec: {forProvider: {tags: {a: b}}}, status: {HEALTHY}}"
	tenant = `{apiVersion: b.org/v1, kind: Tenant, metadata: {name: t}, spec: {crossplane: {compositionRef: {name: c},
  resourceRefs: [{apiVersion: a.org/v1, kind: ProviderConfig, name: account}]}}, status: {`
	recipe   = "{CORE, kind: Composition, metadata: {name: c}, spec: {pipeline: [{functionRef: {name: fn}}]}}"
	provider = "{PKG, kind: Provider, metadata: {name: acme}, status: {conditions: [{type: Healthy, status: 'False'}]}}"
	stopped  = `conditions: [{type: RevisionHealthy, status: 'False',
  message: 'cannot establish control of object: vpcs.ec2.a.org is already controlled by ProviderRevision old'}]`
)

// Each case asks about its first object, and wants these causes at these objects, and these words.
var healthCases = map[string]struct {
	objects []string
	want    string
	words   []string
}{
	"a chain of references": {[]string{
		waiting("Route", "r", "rules: [{subnetIdRefs: [{name: x}]}]", "mg.Spec.ForProvider.Rules[i3].SubnetIDs: EMPTY"),
		waiting("Subnet", "x", "vpcIdRef: {name: x}", "spec.forProvider.vpcId: EMPTY"), failing("VPC", "x", quota),
	}, "reconcile-error VPC", []string{"Route r refers, in subnetIdRefs, to Subnet x", "QuotaExceeded", "!is gone"}},
	"a missing target with a namesake of another kind": {[]string{
		waiting("Subnet", "s", "vpcIdRef: {name: vv}",
			`spec.forProvider.vpcId: cannot get referenced resource: VPC.ec2.a.org "vv" not found`),
		vpc, failing("Route", "vv", quota),
	}, "reference-missing Subnet", []string{"no such VPC", "The nearest that exists is v."}},
	"a selector that matches nothing": {[]string{
		waiting("Subnet", "s", "vpcIdSelector: {matchLabels: {a: b}}",
			"spec.forProvider.vpcId: no resources matched selector"), vpc,
	}, "selector-empty Subnet", []string{"{a=b}", "  labels:"}},
	"a selector that matches too much": {[]string{
		waiting("Subnet", "s", "vpcIdSelector: {matchLabels: {a: b}}", "spec.forProvider.vpcId: EMPTY"),
		failing("VPC", "a, labels: {a: b}", quota), strings.Replace(vpc, "name: v", "name: v, labels: {a: b}", 1),
	}, "selector-ambiguous Subnet, reconcile-error VPC", []string{"matches 2 objects", "vpcIdRef:"}},
	"a target that is Ready": {
		[]string{waiting("Subnet", "s", "vpcIdRef: {name: v}", "spec.forProvider.vpcId: EMPTY"), vpc},
		"reference-empty VPC", nil,
	},
	"a circle": {[]string{
		waiting("Subnet", "s", "vpcIdRef: {name: v}", "vpcId: EMPTY"),
		waiting("VPC", "v", "subnetIdRef: {name: s}", "subnetId: EMPTY"),
	}, "reference-cycle Subnet", []string{"take one of these references out"}},
	"a reference to itself": {
		[]string{waiting("VPC", "v", "vpcIdRef: {name: v}", "vpcId: EMPTY")}, "reference-cycle VPC", nil,
	},
	"a name that is taken": {
		[]string{failing("VPC", "v", "create failed: 409 Conflict. Response body: Realm already exists")},
		"already-exists VPC", []string{"EXTERNAL_NAME", "[Observe]"},
	},
	"an update loop": {
		[]string{
			strings.Replace(vpc, "HEALTHY", "HEALTHY, atProvider: {tags: {a: old}}", 1), updates(25, "11:57:00", "11:57:15"),
		},
		"update-loop VPC", []string{"at least 96 a minute", "in tags.a", "a: old"},
	},
	"one update": {[]string{vpc, updates(1, "11:59:59", "11:59:59")}, "", nil},
	"an update for each edit": {
		[]string{strings.Replace(vpc, ": 2", ": 12", 1), updates(11, "11:59:00", "11:59:59")}, "", nil,
	},
	"a loop that has ended": {[]string{vpc, updates(25, "11:20:00", "11:20:15")}, "", nil},
	"an edit that no one has taken": {
		[]string{
			strings.Replace(vpc, "HEALTHY",
				"conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'True', observedGeneration: 1}]", 1),
		},
		"edit-not-applied VPC", []string{"generation 1"},
	},
	"a value that the cloud spells otherwise": {
		[]string{strings.Replace(vpc, "HEALTHY", "HEALTHY, atProvider: {tags: {a: B}}", 1)}, "", nil,
	},
	"a list that the cloud keeps in another order": {
		[]string{strings.NewReplacer("{a: b}", "[a, b]", "HEALTHY", "HEALTHY, atProvider: {tags: [b, a]}").Replace(vpc)},
		"", nil,
	},
	"a reference that resolves before its target exists": {[]string{
		strings.Replace(failing("Subnet", "s", "create failed: ResourceNotFoundException"), "{}", "{vpcIdRef: {name: v}}", 1),
		failing("VPC", "v, annotations: {crossplane.io/external-name: v}", quota),
	}, "reconcile-error VPC", []string{"in vpcIdRef, which is VPC v"}},
	"a reference that has resolved since": {[]string{
		strings.NewReplacer("name: s}", "name: s, generation: 2}", "}]}}", ", observedGeneration: 1}]}}").
			Replace(waiting("Subnet", "s", "vpcId: a, vpcIdRef: {name: v}", "vpcId: EMPTY")), vpc,
	}, "not-reconciling Subnet", []string{"as when a reference resolves"}},
	"a name in a plain field": {[]string{
		strings.Replace(failing("Subnet", "s", "create failed: net not found"), "{}", "{vpcName: net}", 1),
		failing("VPC", "net, annotations: {crossplane.io/external-name: net}", quota),
	}, "reconcile-error VPC", []string{"in vpcName, which is VPC net"}},
	"an error from before its config was made": {[]string{
		strings.Replace(failing("VPC", "v", `connect failed: ProviderConfig.a.org "c" not found`),
			"{}", "{}, providerConfigRef: {name: c}", 1),
		"{apiVersion: a.org/v1, kind: ProviderConfig, metadata: {name: c}}",
	}, "not-reconciling VPC", []string{"no reconcile has ended since"}},
	"a young resource": {
		[]string{
			"{THING, kind: VPC, metadata: {name: v, creationTimestamp: '2026-01-01T11:59:55Z'}, spec: {forProvider: {}}}",
		},
		"not-reconciling VPC", []string{"waiting:", "may only be slow", "!stuck"},
	},
	"a composed config": {[]string{
		"{apiVersion: b.org/v1, kind: Team, metadata: {name: t}, spec: " +
			"{resourceRef: {apiVersion: b.org/v1, kind: Tenant, name: t}}}",
		tenant +
			"conditions: [{type: Synced, status: 'True'}, {type: Ready, " +
			"status: 'False', message: 'Unready resources: account'}]}}",
		"{apiVersion: a.org/v1, kind: ProviderConfig, metadata: {name: account, " +
			"annotations: {crossplane.io/composition-resource-name: account}}}",
	}, "never-ready ProviderConfig", []string{"Team t stands for its composite", "- name: account", "type: None"}},
	"a missing Composition": {
		[]string{tenant + `FAILS 'cannot fetch Composition: Composition.apiextensions.crossplane.io "c" not found'}]}}`},
		"composition-missing Tenant", []string{"compositeTypeRef"},
	},
	"a missing function": {
		[]string{tenant + "FAILS cannot run fn}]}}", recipe}, "function-missing Tenant", []string{"Function fn does not"},
	},
	"a function that cannot be pulled": {[]string{
		tenant + "FAILS cannot run fn}]}}", recipe,
		"{PKG, kind: Function, metadata: {name: fn}, status: {conditions: " +
			"[{type: Installed, status: 'False', message: denied}]}}",
	}, "package-unhealthy Function", []string{"denied", "Do not delete"}},
	"a provider whose upgrade has stopped": {
		[]string{provider, revision("old", "Inactive", ""), revision("new", "Active", stopped)},
		"upgrade-stopped ProviderRevision", []string{"already controlled by", "!install it again"},
	},
	"its old revision": {
		[]string{revision("old", "Inactive", ""), revision("new", "Active", stopped)},
		"upgrade-stopped ProviderRevision", nil,
	},
	"its resource": {[]string{
		vpc, revision("old", "Inactive", ""), revision("new", "Active", stopped),
		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  metadata: {name: vpcs.ec2.a.org, ownerReferences: [{uid: ProviderRevision-old, controller: true}]}}`,
	}, "upgrade-stopped ProviderRevision", []string{"give up control of 1 object", "--fix-id"}},
	"a pod that crashes": {[]string{
		provider, revision("new", "Active", "conditions: [{type: RuntimeHealthy, status: 'False'}]"),
		`{apiVersion: v1, kind: Pod, metadata: {namespace: x, name: p, labels: {pkg.crossplane.io/revision: new}},
  status: {containerStatuses: [{state: {waiting: {reason: CrashLoopBackOff}},
    lastState: {terminated: {reason: OOMKilled}}}]}}`,
	}, "provider-down ProviderRevision", []string{"OOMKilled", "!install it again"}},
	"a missing dependency": {
		[]string{
			provider, revision("new", "Active",
				"conditions: [{type: Healthy, status: 'False', message: 'missing dependencies: a.io/b'}]"),
		},
		"dependency-missing ProviderRevision", nil,
	},
	"a finalizer whose Object is gone": {
		[]string{
			"{apiVersion: v1, kind: Secret, metadata: {namespace: x, name: s, DELETED, finalizers: [" +
				crossplane.DependantFinalizer + "1]}}",
		},
		"dependant-gone Secret", []string{"that is safe", "--fix-id"},
	},
	"a deletion in the foreground": {
		[]string{strings.Replace(vpc, "name: v", "name: v, DELETED, finalizers: [foregroundDeletion]", 1)},
		"garbage-collector VPC", nil,
	},
}

func causesOf(r Report) string {
	var found []string
	for _, o := range r.Objects {
		for _, f := range o.Findings {
			found = append(found, fmt.Sprint(f.Cause, " ", strings.Split(f.Objects[0].Kind, ".")[0]))
		}
	}
	return strings.Join(found, ", ")
}

var patient = Options{Patience: 30 * time.Second, Program: []string{"repro", "explain"}}

func TestWhyItIsNotReady(t *testing.T) {
	for name, c := range healthCases {
		t.Run(name, func(t *testing.T) {
			s := cluster(t, c.objects...)
			first, o := s.Objects[0], patient
			o.Focus = graph.Focus{Kind: first.GetKind(), Name: first.GetName()}
			// What is found live must be found from the saved file too.
			content, _ := json.Marshal(
				graph.Saved{
					APIVersion: graph.SavedVersion, Kind: graph.SavedKind, Revision: graph.SavedRevision, Focus: o.Focus, Snapshot: s,
				})
			saved, err := graph.Load([]string{"-"}, bytes.NewReader(content))
			r, fileErr := FromFile(saved, o)
			g := graph.New(s)
			live := Diagnose(g, g.Get(kube.KeyOf(first)), o)
			if cmp.Or(err, fileErr) != nil || r.Text() != live.Text() || causesOf(r) != c.want {
				t.Fatalf("want %q, got %v, and live:\n%s\nand from the file:\n%s",
					c.want, cmp.Or(err, fileErr), live.Text(), r.Text())
			}
			says(t, r, c.words...)
		})
	}
}

func says(t *testing.T, r Report, words ...string) {
	t.Helper()
	for _, word := range words {
		if absent, negated := strings.CutPrefix(word, "!"); strings.Contains(r.Text(), absent) == negated {
			t.Errorf("want %q in:\n%s", word, r.Text())
		}
	}
}

func TestAStuckConfigIsFoundAndItsUsersCounted(t *testing.T) {
	objects := []string{
		"{apiVersion: a.org/v1, kind: ProviderConfig, metadata: {name: c, DELETED, finalizers: [in-use.crossplane.io]}}",
	}
	for i := range 14 {
		objects = append(objects,
			fmt.Sprintf(
				"{apiVersion: a.org/v1, kind: ProviderConfigUsage, metadata: {name: u%d}, providerConfigRef: {name: c}}", i))
	}
	says(t, Diagnose(graph.New(cluster(t, objects...)), nil, patient), "ProviderConfig.a.org c is stuck", "14 users")
}

func TestAWebhookThatAnswersIsNotDown(t *testing.T) {
	const failed = "conversion webhook for ec2.a.org/v1, Kind=VPC failed: "
	for reason, want := range map[string]string{
		failed + "cannot convert the list":   "conversion-refused CustomResourceDefinition",
		failed + `Post "https://a": refused`: "webhook-down CustomResourceDefinition",
	} {
		s, o := cluster(t,
			"{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: vpcs.ec2.a.org}, "+
				"spec: {conversion: {strategy: Webhook}}}"), patient
		s.Gaps = []graph.Gap{{Verb: "list", Kind: graph.Kind{Group: "ec2.a.org", Resource: "vpcs"}, Reason: reason}}
		o.Unhealthy = true
		if r := Diagnose(graph.New(s), nil, o); causesOf(r) != want {
			t.Errorf("want %s in:\n%s", want, r.Text())
		}
	}
}

func TestManyBrokenObjectsAreAFewRootCauses(t *testing.T) {
	objects := []string{failing("VPC", "v", quota)}
	for i := range 500 {
		name := fmt.Sprint("r", i)
		switch {
		case i < 300:
			objects = append(objects, waiting("Subnet", name, "vpcIdRef: {name: v}", "vpcId: EMPTY"))
		case i < 450:
			kind := []string{"VPC", "Route"}[i%2]
			zone := []string{"east", "west", "north"}[i%3]
			objects = append(objects, strings.Replace(failing(kind, name, fmt.Sprintf(
				"observe failed: failed to describe %s: ExpiredToken: for %s in %s, status code: 403, request id: %d-f",
				kind, name, zone, i)), "{}", "{zone: "+zone+"}", 1))
		default:
			objects = append(objects, waiting("Subnet", name, "vpcIdRef: {name: gone}", `vpcId: VPC.ec2.a.org "gone" not found`))
		}
	}
	o := patient
	o.Unhealthy = true
	r := Diagnose(graph.New(cluster(t, objects...)), nil, o)
	if causesOf(r) != "reconcile-error VPC, observe-failing Route, reference-missing Subnet" ||
		strings.Count(r.Text(), "\n") > 32 {
		t.Errorf("got:\n%s", r.Text())
	}
	says(t, r, "holds up 300 more", "(150 objects)", "reference-missing (50 objects)")
}
