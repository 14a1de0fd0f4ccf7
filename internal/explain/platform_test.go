package explain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

func warning(uid, at, message string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Event, metadata: {name: w}, type: Warning, reason: Any, count: 3,
  involvedObject: {uid: %s}, lastTimestamp: "2026-01-01T%sZ", message: %q}`, uid, at, message)
}

// composite has one part, VPC v, under the name net.
func composite(machinery, conditions string) string {
	return `{apiVersion: b.org/v1, kind: Tenant, metadata: {name: t}, spec: {compositionRef: {name: c}, ` + machinery + `
  resourceRefs: [{apiVersion: ec2.a.org/v1, kind: VPC, name: v}]}, status: {` + conditions + `}}`
}

func pipeline(steps string) string {
	return "{CORE, kind: Composition, metadata: {name: c}, spec: {compositeTypeRef: {apiVersion: b.org/v1, " +
		"kind: Tenant}, " +
		"pipeline: [" + steps + "]}}"
}

func templated(fields string) string {
	return pipeline("{functionRef: {name: pt}, input: {kind: Resources, resources: [{name: net, " + fields + "}]}}")
}

func function(name, source string) string {
	return "{PKG, kind: Function, metadata: {name: " + name + "}, spec: {package: 'r.io/a/" + source +
		":v1'}, status: {conditions: [{type: Healthy, status: 'True'}]}}"
}

func pod(labels, status string) string {
	return "{apiVersion: v1, kind: Pod, metadata: {namespace: x, name: p, labels: {" + labels + "}}, status: {" + status +
		"}}"
}

const (
	part = "{THING, kind: VPC, metadata: {name: v, annotations: {crossplane.io/composition-resource-name: net}}, " +
		"spec: {forProvider: {}}, status: {HEALTHY}}"
	unready = "conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', message: " +
		"'Unready resources: net'}]"
	xrd = `{CORE, kind: CompositeResourceDefinition, metadata: {name: tenants.b.org},
  spec: {group: b.org, names: {kind: Tenant}, versions: [{name: v1, referenceable: true,
    schema: {openAPIV3Schema: {properties: {spec: {properties: {size: {type: string}}}}}}}]},
  status: {conditions: [{type: Established, status: 'True'}]}}`
	serves   = "conditions: [{type: Healthy, status: 'True'}], objectRefs: [{name: vpcs.ec2.a.org}]"
	crashing = "containerStatuses: [{name: c, state: {waiting: {reason: CrashLoopBackOff}}, " +
		"lastState: {terminated: {reason: Error, exitCode: 1}}}]"
	other = "{apiVersion: c.org/v1, kind: Widget, metadata: {name: w}, status: {conditions: [%s]}}"
)

// Each case asks about its first object. One that is marked is a finding of --unhealthy too.
var platformCases = map[string]struct {
	objects   []string
	want      string
	unhealthy bool
	words     []string
}{
	"an unknown kind with a bad condition": {
		objects: []string{fmt.Sprintf(other, "{type: Issued, status: 'False', message: the order was refused}")},
		want:    "reconcile-error Widget", words: []string{"the order was refused", "does not know this error"},
	},
	"a condition that is bad if it is True": {
		objects: []string{fmt.Sprintf(other, "{type: Stalled, status: 'True', message: it gave up}")},
		want:    "reconcile-error Widget",
	},
	"the same, and False": {
		objects: []string{fmt.Sprintf(other, "{type: Stalled, status: 'False'}")},
		words:   []string{"Checked: its conditions (Stalled=False)", "Not checked"},
	},
	"an unknown kind with only an event": {
		objects: []string{fmt.Sprintf(other, ""), warning("Widget-w", "11:59:00", "cannot sync: the disk is on fire")},
		want:    "warning-event Widget", words: []string{"the disk is on fire"},
	},
	"a warning from before it became healthy": {
		objects: []string{
			fmt.Sprintf(other, "{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T11:59:30Z'}"),
			warning("Widget-w", "11:59:00", "it was not there yet"),
		},
		words: []string{"it was not there yet", "!no trouble"},
	},
	"a conflict between two writers": {
		objects: []string{part, warning("VPC-v", "11:59:00", "the object has been modified; please apply your changes")},
	},
	"an old event beside another error": {
		objects: []string{failing("VPC", "v", "observe failed: odd"), warning("VPC-v", "11:59:00", "ExpiredToken")},
		want:    "observe-failing VPC", unhealthy: true, words: []string{"does not know", "!has expired", "ExpiredToken"},
	},
	"a cloud's own refusal": {
		objects: []string{failing("VPC", "v", "create failed: api error InvalidVpc.Range: the CIDR is invalid")},
		want:    "reconcile-error VPC", unhealthy: true, words: []string{"The cloud itself refuses"},
	},
	"an error that is only in an event": {
		objects: []string{
			composite("", "FAILS 'cannot compose resources: some resources were invalid, check events'}]"), part,
			templated("patches: [{fromFieldPath: spec.size, toFieldPath: spec.forProvider.region}]"),
			warning("Tenant-t", "11:59:00", `VPC "v" is invalid: spec.forProvider.region: Required value`),
		},
		want: "reconcile-error Tenant", unhealthy: true,
		words: []string{"lacks spec.forProvider.region", "Tenant t has no spec.size"},
	},
	"a function under another name": {
		objects: []string{
			composite("", `FAILS 'Function "function-kcl": cannot find an active FunctionRevision'}]`), part,
			pipeline("{functionRef: {name: function-kcl}}"), function("contrib-function-kcl", "function-kcl"),
		},
		want: "function-missing Tenant", unhealthy: true, words: []string{"Set functionRef.name to contrib-function-kcl"},
	},
	"a function that runs outside the package manager": {
		objects: []string{
			composite("", `FAILS 'pipeline step "a" returned a fatal result: fn wants a size'}]`), part,
			pipeline("{step: a, functionRef: {name: fn}}"),
			`{PKG, kind: FunctionRevision, spec: {desiredState: Active},
  status: {endpoint: a, conditions: [{type: Synced, status: 'False', reason: ReconcilePaused}]},
  metadata: {name: fn, labels: {pkg.crossplane.io/package: fn}, annotations: {crossplane.io/paused: 'true'}}}`,
		},
		want: "reconcile-error Tenant", unhealthy: true, words: []string{"Error: fn wants a size"},
	},
	"a kind that is not activated": {
		objects: []string{
			composite("", `FAILS 'no matches for kind "Policy" in version "iam.a.m.org/v1"'}]`), part, pipeline(""),
			"{CORE, kind: ManagedResourceDefinition, metadata: {name: policies.iam.a.m.org}, spec: {state: Inactive}}",
		},
		want: "kind-inactive ManagedResourceDefinition", unhealthy: true, words: []string{"activate: [policies.iam.a.m.org]"},
	},
	"auto-ready that comes too early": {
		objects: []string{
			composite("", unready), part, pipeline("{functionRef: {name: function-auto-ready}}, {functionRef: {name: fn}}"),
		},
		want: "readiness-unreported Tenant", unhealthy: true, words: []string{"Move that step to the end"},
	},
	"a readiness check that fails": {
		objects: []string{composite("", unready), part, templated("readinessChecks: [{fieldPath: status.odd}]")},
		want:    "readiness-unreported Tenant", unhealthy: true, words: []string{"status.odd", "!auto-ready"},
	},
	"a pinned revision": {
		objects: []string{
			composite("compositionUpdatePolicy: Manual, compositionRevisionRef: {name: c-1},", "HEALTHY"), part, pipeline(""),
			"{CORE, kind: CompositionRevision, metadata: {name: c-1, labels: {crossplane.io/composition-name: " +
				"c}}, spec: {revision: 1}}",
			"{CORE, kind: CompositionRevision, metadata: {name: c-2, labels: {crossplane.io/composition-name: " +
				"c}}, spec: {revision: 2}}",
		},
		want: "revision-pinned Tenant", words: []string{"compositionRevisionRef.name to c-2"},
	},
	"a patch to a field that the XRD lacks": {
		objects: []string{
			composite("", "HEALTHY"), part, xrd,
			templated("patches: [{fromFieldPath: spec.size}, {fromFieldPath: spec.claimRef.name}, " +
				"{type: ToCompositeFieldPath, fromFieldPath: status.atProvider.id, toFieldPath: status.id}]"),
		},
		want: "patch-ineffective Tenant", words: []string{"writes status.id"},
	},
	"a part that writes no connection Secret": {
		objects: []string{
			composite("writeConnectionSecretToRef: {namespace: x, name: s},", "HEALTHY"), part,
			templated("connectionDetails: [{fromConnectionSecretKey: password}]"),
		},
		want: "connection-details-lost Tenant", unhealthy: true, words: []string{"VPC v writes no connection Secret"},
	},
	"a healthy composite": {
		objects: []string{composite("", "HEALTHY"), part, xrd, templated("")},
		words:   []string{"shows no trouble", "the 1 under it", "True     True       VPC v"},
	},
	"core that is down": {
		objects: []string{composite("", "HEALTHY"), part, pod("app: crossplane", crashing)},
		want:    "core-down Pod", unhealthy: true, words: []string{"kubectl logs -n x p"},
	},
	"a provider whose pod crashes while its revision is green": {
		objects: []string{part, revision("new", "Active", serves), pod("pkg.crossplane.io/revision: new", crashing)},
		want:    "provider-down ProviderRevision", unhealthy: true,
	},
	"a provider that is scaled to zero": {
		objects: []string{
			part, revision("new", "Active", serves),
			`{apiVersion: apps/v1, kind: Deployment, spec: {replicas: 0},
  metadata: {namespace: x, name: new, ownerReferences: [{PKG, uid: ProviderRevision-new}]}}`,
		},
		want: "provider-down ProviderRevision", unhealthy: true, words: []string{"scaled to zero"},
	},
	"a new version that cannot be pulled": {
		objects: []string{
			"{PKG, kind: Provider, metadata: {name: acme}, status: {conditions: [{type: Healthy, status: 'True'}, " +
				"{type: Installed, status: 'False', message: 'cannot unpack package: MANIFEST_UNKNOWN'}]}}",
			revision("old", "Active", serves),
		},
		want: "package-unhealthy Provider", unhealthy: true, words: []string{"no package with that name and tag"},
	},
	"a revision that waits to be activated": {
		objects: []string{
			"{PKG, kind: Provider, metadata: {name: acme}, spec: {revisionActivationPolicy: Manual}, status: {" +
				"currentRevision: new, conditions: [{type: Installed, status: 'False', reason: InactivePackageRevision}]}}",
			revision("new", "Inactive", ""),
		},
		want: "package-unhealthy Provider", unhealthy: true, words: []string{"desiredState"},
	},
	"two packages with one CRD": {
		objects: []string{revision("new", "Active", strings.Replace(stopped, "Revision old", "Revision monolith-1a2b", 1))},
		want:    "package-conflict ProviderRevision", unhealthy: true, words: []string{"acme and monolith", "!--fix-id"},
	},
	"an Operation that has given up": {
		objects: []string{
			"{apiVersion: ops.crossplane.io/v1, kind: Operation, metadata: {name: o}, status: {conditions: " +
				"[{type: Succeeded, status: 'False', message: failure limit of 5 reached}]}}",
			warning("Operation-o", "11:30:00", `User "x" cannot patch resource "jobs" in API group "batch"`),
		},
		want: "reconcile-error Operation", unhealthy: true, words: []string{"resources: [jobs]"},
	},
	"a config in the other API group": {
		objects: []string{
			strings.Replace(failing("VPC", "v", "connect failed"), "{}", "{}, providerConfigRef: {name: c}", 1),
			"{apiVersion: a.m.org/v1, kind: ClusterProviderConfig, metadata: {name: c}}",
		},
		want: "config-mismatch VPC", unhealthy: true, words: []string{"is in a.m.org", "!--fix-id"},
	},
	"a namesake for a resource that is in the cloud already": {
		objects: []string{
			strings.Replace(part, "{}", "{}, providerConfigRef: {name: c}", 1),
			"{apiVersion: a.m.org/v1, kind: ClusterProviderConfig, metadata: {name: c}}",
		},
		want: "config-gone VPC", unhealthy: true, words: []string{"same cloud account", "of a.m.org/v1, has that name"},
	},
	"a reference from before its target was made again": {
		objects: []string{
			strings.Replace(failing("Subnet", "s", "create failed: vpc-old does not exist"), "{}",
				"{vpcId: vpc-old, vpcIdRef: {name: v}}", 1),
			strings.Replace(vpc, "name: v", "name: v, annotations: {crossplane.io/external-name: vpc-new}", 1),
		},
		want: "reference-outdated Subnet", unhealthy: true, words: []string{"is now vpc-new", "resolve: Always"},
	},
	"a selector whose match has another controller": {
		objects: []string{
			strings.Replace(waiting("Subnet", "s", "vpcIdSelector: {matchControllerRef: true}", "no resources matched selector"),
				"name: s", "name: s, ownerReferences: [{uid: a, controller: true}]", 1), vpc,
		},
		want: "selector-empty Subnet", unhealthy: true, words: []string{"VPC v has the labels, but another controller"},
	},
	"a Ready Object whose own object is not": {
		objects: []string{strings.Replace(part, "HEALTHY", "HEALTHY, atProvider: {manifest: {kind: Job, "+
			"metadata: {name: j}, status: {conditions: [{type: Failed, status: 'True'}]}}}", 1)},
		want: "not-ready VPC", words: []string{"Job j, which it manages, says Failed=True"},
	},
	"creates that do not end": {
		objects: []string{part, strings.Replace(updates(9, "11:50:00", "11:59:00"), "Updated", "Created", 1)},
		want:    "create-loop VPC", unhealthy: true, words: []string{"duplicates"},
	},
	"a region that the cloud respells": {
		objects: []string{strings.NewReplacer("tags: {a: b}", "location: West Europe",
			"HEALTHY", "HEALTHY, atProvider: {location: westeurope}").Replace(vpc), updates(1, "11:00:00", "11:00:00")},
	},
	"a number that has not arrived": {
		objects: []string{
			strings.NewReplacer("tags: {a: b}", "size: 2", "HEALTHY", "HEALTHY, atProvider: {size: 1}").Replace(vpc),
		},
		want: "edit-not-applied VPC", unhealthy: true,
	},
}

func TestThePlatform(t *testing.T) {
	for name, c := range platformCases {
		t.Run(name, func(t *testing.T) {
			s := cluster(t, c.objects...)
			g := graph.New(s)
			r := Diagnose(g, g.WithUID(s.Objects[0].GetUID()), patient)
			if causesOf(r) != c.want {
				t.Fatalf("want %q of:\n%s", c.want, r.Text())
			}
			says(t, r, c.words...)
			o, want := patient, ""
			o.Unhealthy = true
			if c.unhealthy {
				want = c.want
			}
			if r := Diagnose(graph.New(s), nil, o); causesOf(r) != want {
				t.Errorf("want %q of --unhealthy:\n%s", want, r.Text())
			}
		})
	}
}

// Whatever its kind, and whatever else is in the cluster, an object that says that it is not well is a finding.
func TestABadConditionIsNeverAnAllClear(t *testing.T) {
	for _, k := range cluster(t).Kinds {
		for _, typ := range []string{"Ready", "Synced", "Healthy", "Established", "Invented"} {
			s := cluster(t, fmt.Sprintf("{apiVersion: %s/v1, kind: %s, metadata: {name: odd}, spec: {desiredState: Active}, "+
				"status: {conditions: [{type: %s, status: 'False', message: so it says}]}}", k.Group, k.Name, typ), part, xrd)
			g := graph.New(s)
			if r := Diagnose(g, g.Get(k.Key("", "odd")), patient); r.Status() != 1 || !strings.Contains(r.Text(), "so it says") {
				t.Errorf("of %s=False it says:\n%s", typ, r.Text())
			}
		}
	}
}

func TestTheLastAppliedManifestShowsWhoHasSetAField(t *testing.T) {
	const resource = `{THING, kind: VPC, metadata: {name: v, annotations: {
    kubectl.kubernetes.io/last-applied-configuration:
    '{"spec": {"forProvider": {"diskSize": 1, "sise": 2, "idle": false}}}'}},
  spec: {deletionPolicy: Orphan, forProvider: {diskSize: 1, maxIops: 3}},
  status: {atProvider: {id: a}, FAILS 'update failed: api error Invalid: %s is not allowed'}]}}`
	about := graph.Focus{Kind: "vpc", Name: "v"}
	says(t, fromDump(t, list(t, fmt.Sprintf(resource, "max_iops")), about),
		"has late-initialized", "[Observe, Create, Update], which", "manifest has spec.forProvider.sise, but")
	says(t, fromDump(t, list(t, fmt.Sprintf(resource, "DiskSize")), about), "value of diskSize", "!late-initialized")
}

func TestAQuestionAboutDeletionsPointsToTheOther(t *testing.T) {
	says(t, Diagnose(graph.New(cluster(t, failing("VPC", "v", quota))), nil, patient), "VPC v", "explain --unhealthy")
}
