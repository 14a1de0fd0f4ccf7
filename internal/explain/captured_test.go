package explain

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The files in testdata are what explain read of real providers and of the real Crossplane,
// less the objects and fields that have no part in the case.

type fixture struct {
	graph.Snapshot
	t         *testing.T
	namespace string
}

// load reads testdata/PROGRAM-NAMESPACE.yaml.
func load(t *testing.T, name string) *fixture {
	t.Helper()
	f := &fixture{t: t}
	_, f.namespace, _ = strings.Cut(name, "-")
	b, err := os.ReadFile("testdata/" + name + ".yaml")
	if err == nil {
		err = yaml.Unmarshal(b, &f.Snapshot)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// get returns the first object of a kind in the fixture's namespace, or else outside any.
func (f *fixture) get(kind string) *kube.Object {
	f.t.Helper()
	for _, namespace := range []string{f.namespace, ""} {
		if i := slices.IndexFunc(f.Objects, func(o *kube.Object) bool {
			return o.GetKind() == kind && o.GetNamespace() == namespace
		}); i >= 0 {
			return f.Objects[i]
		}
	}
	f.t.Fatalf("the fixture has no %s", kind)
	return nil
}

// set replaces a field with some YAML.
func (f *fixture) set(o *kube.Object, path, value string) {
	f.t.Helper()
	var decoded any
	if err := yaml.Unmarshal([]byte(value), &decoded); err != nil {
		f.t.Fatal(err)
	}
	if err := unstructured.SetNestedField(o.Object, decoded, strings.Split(path, ".")...); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) add(manifests string) {
	f.t.Helper()
	objects, err := kube.Decode([]byte(manifests))
	if err != nil {
		f.t.Fatal(err)
	}
	f.Objects = append(f.Objects, objects...)
}

func (f *fixture) diagnose() Report {
	return Diagnose(graph.New(f.Snapshot), nil,
		Options{Focus: graph.Focus{Namespace: f.namespace}, Patience: 30 * time.Second, Program: patient.Program})
}

// wants checks the causes that hold a deletion. Warnings are left out.
func wants(t *testing.T, r Report, causes []cause.Cause, words ...string) {
	t.Helper()
	var got []cause.Cause
	for _, f := range r.Namespaces[0].Findings {
		if f.Severity.HoldsDeletion() {
			got = append(got, f.Cause)
		}
	}
	if diff := cmp.Diff(causes, got); diff != "" {
		t.Errorf("-want +got\n%s\n%s", diff, r.Text())
	}
	says(t, r, words...)
}

func TestCausesOnRealObjects(t *testing.T) {
	for name, c := range map[string]struct {
		cause cause.Cause
		words []string
	}{
		"http-usage-refused": {
			cause.UsageRefused, []string{"its ProviderConfigUsage is gone", "Reopen the namespace in place", "!Nothing leaks"},
		},
		"http-config-gone": {
			cause.ConfigGone, []string{"CONFIG_FILE", "PROVIDER_CONFIG", "same cloud account"},
		},
		"http-credentials-gone": {
			cause.CredentialsGone, []string{"Secret credentials-gone/token", "CREDENTIALS_FILE", "release the resource"},
		},
		"http-input-secret-gone":          {cause.InputSecretGone, []string{"SECRET_FILE", "!Reopen the namespace in place"}},
		"http-paused":                     {cause.Paused, []string{"remove the annotation"}},
		"http-no-policies":                {cause.Paused, []string{"leaves 1 external resource", "Or instead"}},
		"http-create-pending":             {cause.CreatePending, []string{"EXTERNAL_NAME"}},
		"http-other-finalizer":            {cause.OtherFinalizer, []string{"example.org/backup", "!--fix-id"}},
		"http-namesake":                   {cause.NamesakeInUse, []string{"namesake-other"}},
		"http-failing":                    {cause.DeleteFailing, []string{"!--fix-id"}},
		"core-paused-claim":               {cause.Paused, []string{"Database paused-claim/subject"}},
		"core-composite-stuck-namespace":  {cause.UsageRefused, []string{"Reopen the namespace in place"}},
		"core-claim-hides-failing-delete": {cause.DeleteFailing, []string{"waits for its composite", "!--fix-id"}},
		"core-usage-holds-namespace": {cause.InUse,
			[]string{"Usage usage-holds-namespace-platform/keep", "!Reopen the namespace in place"}},
		"core-usage-deadlock": {
			cause.Deadlock,
			[]string{"go before Resource usage-deadlock/database", "go before Usage usage-deadlock/app-uses-database"},
		},
		"kubernetes-usage-refused":    {cause.UsageRefused, []string{"Reopen the namespace in place"}},
		"kubernetes-dependant":        {cause.InUse, []string{"Object default/user", "!--fix-id"}},
		"kubernetes-dependant-inside": {cause.UsageRefused, []string{"is a dependency of", "2 resources to go"}},
		"kubernetes-twin":             {cause.UsageRefused, []string{"Object default/twin", "delete nothing"}},
		"kubernetes-credentials-gone": {cause.CredentialsGone, []string{`key "kubeconfig"`}},
		"kubernetes-connect-failing":  {cause.ConnectFailing, []string{"release the resource"}},
		"kubernetes-targeted": {
			cause.UsageRefused, []string{"cannot be reopened", "Object default/writer", "!Reopen the namespace in place"},
		},
	} {
		t.Run(name, func(t *testing.T) { wants(t, load(t, name).diagnose(), []cause.Cause{c.cause}, c.words...) })
	}
}

func TestTheRuntimesPhrasesMatchRealMessages(t *testing.T) {
	for name, want := range map[string]crossplane.Failure{
		"http-usage-refused": crossplane.UsageRefused, "kubernetes-usage-refused": crossplane.UsageRefused,
		"http-create-pending": crossplane.CreateIncomplete, "kubernetes-connect-failing": crossplane.ConnectFailed,
		"http-failing": crossplane.DeleteFailed, "http-paused": crossplane.NoFailure,
	} {
		kind := map[bool]string{true: "Request", false: "Object"}[strings.HasPrefix(name, "http")]
		if got := crossplane.FailureOf(load(t, name).get(kind)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestCredentialsAreFoundWhereverTheyAre(t *testing.T) {
	const ref = "{name: absent, key: k, namespace: usage-refused}"
	for spec, want := range map[string]cause.Cause{
		"{credentials: [{source: Secret, secretRef: " + ref + "}]}":                             cause.CredentialsGone,
		"{credentials: {source: PostgreSQLConnectionSecret, connectionSecretRef: " + ref + "}}": cause.CredentialsGone,
		"{identity: {tokenSecretRefs: [" + ref + "]}}":                                          cause.CredentialsGone,
		"{credentials: {source: Secret, secretRef: {name: absent, namespace: vault}}}":          cause.CredentialsGone,
		"{credentials: {source: IRSA, secretRef: " + ref + "}}":                                 cause.UsageRefused,
		"{credentials: {source: Secret, secretRef: {name: there, namespace: vault}}}":           cause.UsageRefused,
		"{credentials: {source: Secret, secretRef: {name: unread, namespace: vault}}}":          cause.UsageRefused,
	} {
		t.Run(spec, func(t *testing.T) {
			f := load(t, "http-usage-refused")
			for _, o := range f.Objects {
				if o.GetKind() == crossplane.ClusterConfigKind {
					f.set(o, "spec", spec)
				}
			}
			f.add("{apiVersion: v1, kind: Secret, metadata: {namespace: vault, name: there}}")
			f.Missing = append(f.Missing, graph.Secrets.Key("vault", "absent"))
			wants(t, f.diagnose(), []cause.Cause{want})
		})
	}
}

// silent returns a resource that no controller has answered since its deletion.
func silent(t *testing.T) *fixture {
	t.Helper()
	f := load(t, "http-usage-refused")
	f.set(f.get("Request"), "status.conditions", "[{type: Synced, status: 'True', reason: ReconcileSuccess}]")
	f.Now = f.get("Request").GetDeletionTimestamp().Time
	return f
}

func TestThereIsNoAllClearWhileSomethingIsLeft(t *testing.T) {
	const revision = `{apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision,
  metadata: {name: http, uid: r}, spec: {desiredState: Active},
  status: {objectRefs: [{name: requests.http.m.crossplane.io}],
    conditions: [{type: Healthy, status: "False", message: no such image}]}}`
	const composites = `{apiVersion: example.org/v1, kind: App,
  metadata: {namespace: usage-refused, name: A, uid: A, deletionTimestamp: "2020-01-01T00:00:00Z",
  finalizers: [foregroundDeletion], ownerReferences: [{uid: B, blockOwnerDeletion: true}]}}`
	t.Run("a provider that has only just gone down", func(t *testing.T) {
		r := silent(t).diagnose()
		if wants(t, r, []cause.Cause{cause.NotReconciling}, "may only be slow", "!operation"); r.Status() != 1 {
			t.Errorf("the status is %d", r.Status())
		}
	})
	t.Run("an unhealthy package", func(t *testing.T) {
		f := silent(t)
		f.Kinds = append(f.Kinds, graph.Kind{Group: "pkg.crossplane.io", Name: "ProviderRevision", Role: crossplane.Package})
		f.add(revision)
		wants(t, f.diagnose(), []cause.Cause{cause.ProviderDown}, "no such image")
	})
	t.Run("a CRD that is being deleted", func(t *testing.T) {
		f := silent(t)
		f.set(f.get(kube.CRD.Kind), "metadata.deletionTimestamp", `"2020-01-01T00:00:00Z"`)
		wants(t, f.diagnose(), []cause.Cause{cause.ProviderDown}, "uninstalled")
	})
	t.Run("two composites that own each other", func(t *testing.T) {
		f := silent(t)
		request := f.get("Request")
		f.Objects = slices.DeleteFunc(f.Objects, func(o *kube.Object) bool { return o == request })
		f.Kinds = append(f.Kinds,
			graph.Kind{Group: "example.org", Resource: "apps", Name: "App", Namespaced: true, Role: crossplane.Composite})
		f.add(composites + "\n---\n" + strings.NewReplacer(": A,", ": B,", ": B,", ": A,").Replace(composites))
		wants(t, f.diagnose(), []cause.Cause{cause.Deadlock}, "App usage-refused/A", "App usage-refused/B")
	})
}

func TestOutputStaysShort(t *testing.T) {
	for name, odd := range map[string]func(*fixture, *kube.Object){
		"http-paused":      func(f *fixture, o *kube.Object) { f.set(o, "spec.managementPolicies", "[]") },
		"http-no-policies": func(f *fixture, o *kube.Object) { f.set(o, "spec.managementPolicies", "['*']") },
		"http-usage-refused": func(_ *fixture, o *kube.Object) {
			o.SetFinalizers(append(o.GetFinalizers(), "example.org/hold"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := load(t, name)
			first := f.get("Request")
			for i := range 1000 {
				o := first.DeepCopy()
				o.SetName(fmt.Sprintf("a-resource-with-a-name-of-the-usual-length-%d", i))
				o.SetUID(uuid.NewUUID())
				o.SetAnnotations(map[string]string{
					crossplane.ExternalName: o.GetName(), crossplane.Paused: kube.Annotation(first, crossplane.Paused),
				})
				f.Objects = append(f.Objects, o)
			}
			odd(f, first)
			r := f.diagnose()
			longest := slices.MaxFunc(strings.Split(r.Text(), "\n"), func(a, b string) int { return len(a) - len(b) })
			if len(r.Text()) > 20_000 || len(longest) > 4000 || !strings.Contains(r.Text(), "(1000 objects)") {
				t.Errorf("it prints %d bytes, with a line of %d:\n%.20000s", len(r.Text()), len(longest), r.Text())
			}
		})
	}
	f := load(t, "http-failing")
	f.set(f.get("Request"), "status.conditions",
		`[{type: Synced, status: "False", message: "delete failed: `+strings.Repeat("x", 50_000)+` the cause"}]`)
	wants(t, f.diagnose(), []cause.Cause{cause.DeleteFailing},
		"characters are cut", "the cause", "!"+strings.Repeat("x", 1000))
}

func TestATwinIsReleasedOnlyIfItsIDsShowIt(t *testing.T) {
	const released, doubted = "So release it", "do not show whether"
	for name, c := range map[string]struct {
		ours, theirs, config string
		words                []string
	}{
		"nothing observed":          {"{}", "{}", "prod", []string{doubted, "!" + released}},
		"one name in two accounts":  {"{id: db}", "{id: db}", "prod", []string{doubted, "!" + released}},
		"one name under one config": {"{id: db}", "{id: db}", "default", []string{released}},
		"one random ID": {
			"{id: vpc-0a1b2c3d4e5f60718}", "{id: vpc-0a1b2c3d4e5f60718}", "prod", []string{released},
		},
		"one ARN":            {"{arn: 'arn:1', id: db}", "{arn: 'arn:1', id: db}", "prod", []string{released}},
		"an ARN on one side": {"{arn: 'arn:1', id: db}", "{id: db}", "prod", []string{doubted}},
		"two ARNs": {
			"{arn: 'arn:1', id: db}", "{arn: 'arn:2', id: db}", "default", []string{"!" + doubted, "!" + released},
		},
	} {
		for fixture, want := range map[string]cause.Cause{"http-failing": cause.DeleteFailing, "http-paused": cause.Paused} {
			t.Run(name+"/"+fixture, func(t *testing.T) {
				f := load(t, fixture)
				ours := f.get("Request")
				f.set(ours, "status.requestDetails", "{}")
				ours.SetAnnotations(
					map[string]string{crossplane.ExternalName: "db", crossplane.Paused: kube.Annotation(ours, crossplane.Paused)})
				twin := ours.DeepCopy()
				twin.SetNamespace("prod")
				twin.SetUID("twin")
				twin.SetDeletionTimestamp(nil)
				f.set(ours, "status.atProvider", c.ours)
				f.set(twin, "status.atProvider", c.theirs)
				f.set(twin, "spec.providerConfigRef.name", c.config)
				f.Objects = append(f.Objects, twin)
				r := f.diagnose()
				wants(t, r, []cause.Cause{want}, c.words...)
				steps := r.Namespaces[0].Findings[0].Remedy
				if c.words[0] == doubted && strings.Contains(fmt.Sprint(steps), "--fix-id") {
					t.Errorf("it decides on a guess: %v", steps)
				}
			})
		}
	}
}

func TestAManagerIsNamedBeforeAReopening(t *testing.T) {
	for _, c := range []struct{ mark, want string }{
		{"labels: {kustomize.toolkit.fluxcd.io/name: a, " +
			"kustomize.toolkit.fluxcd.io/namespace: b}", "First suspend Flux's Kustomization b/a"},
		{"labels: {helm.toolkit.fluxcd.io/name: a}", "First suspend Flux's HelmRelease a"},
		{"annotations: {argocd.argoproj.io/tracking-id: 'shop:a/B:c/d'}", "Argo CD's Application shop."},
		{"labels: {app.kubernetes.io/instance: shop}", "Argo CD's Application shop (if"},
		{"labels: {team: a}", "!suspend"},
	} {
		mark, want := c.mark, c.want
		f := load(t, "http-usage-refused")
		field, value, _ := strings.Cut(mark, ": ")
		f.set(f.get("Request"), "metadata."+field, value)
		wants(t, f.diagnose(), []cause.Cause{cause.UsageRefused}, want, "Reopen the namespace in place")
	}
}

func TestOnlyRuntimeV2IsSaidToWaitForAFinalizer(t *testing.T) {
	const waits = "the provider deletes nothing until"
	wants(t, load(t, "http-other-finalizer").diagnose(), []cause.Cause{cause.OtherFinalizer}, waits)

	f := &fixture{t: t}
	f.Kinds = []graph.Kind{{Group: "ec2.aws.crossplane.io", Name: "VPC", Role: crossplane.Managed}}
	f.add(`{apiVersion: ec2.aws.crossplane.io/v1beta1, kind: VPC,
  status: {conditions: [{type: Synced, status: "False", message: "delete failed"}]},
  metadata: {name: a, deletionTimestamp: "2020-01-01T00:00:00Z",
    finalizers: [` + crossplane.ManagedFinalizer + `, example.org/hold]}}`)
	g := graph.New(f.Snapshot)
	says := Diagnose(g, g.Nodes[0], Options{}).Text()
	if strings.Contains(says, waits) || !strings.Contains(says, "v1 deletes the external resource") ||
		!strings.Contains(says, string(cause.DeleteFailing)) {
		t.Errorf("of a provider that may be on v1, it says:\n%s", says)
	}
}
