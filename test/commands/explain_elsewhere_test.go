package commands

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/remedy"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

// troubled fills a cluster with each trouble that has a command. No controller serves its kinds.
func troubled(t *testing.T, r *rig.Rig) {
	t.Helper()
	r.Apply(t,
		strings.Replace(crds("Namespaced Bucket s3.aws.m.upbound.io"), "names: {", "names: {categories: [managed], ", 1))
	r.Apply(t, crds("Namespaced ProviderConfig aws.m.upbound.io",
		"Cluster ClusterProviderConfig aws.m.upbound.io", "Namespaced ProviderConfigUsage aws.m.upbound.io"))
	namespaces := strings.Fields("refused forced alive reopened paused-1 paused-6 paused-300 other")
	for _, name := range namespaces {
		r.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
	}
	const config = "{apiVersion: aws.m.upbound.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: %s}, spec: %s}"
	r.Apply(t, fmt.Sprintf(config, "default", "{}"))
	r.Apply(t,
		fmt.Sprintf(config, "keyed", "{credentials: {source: Secret, secretRef: {namespace: other, name: aws, key: k}}}"))
	bucket := func(namespace, name, annotations, spec, failure string) string {
		return fmt.Sprintf(`{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket,
  metadata: {namespace: %s, name: %s, finalizers: [%s], annotations: {%s}},
  spec: {providerConfigRef: {kind: ClusterProviderConfig, name: default}, %s},
  status: {conditions: [{type: Synced, status: "%s", message: "%s"}]}}`,
			namespace, name, crossplane.ManagedFinalizer, annotations, spec,
			map[bool]string{true: "True", false: "False"}[failure == ""], failure)
	}
	const paused, created = crossplane.Paused + ": 'true'", "'2020-01-01T00:00:00Z'"
	const forbidden = "connect failed: cannot apply ProviderConfigUsage: " + refused
	var doomed []string
	for _, n := range []int{1, 6, 300} {
		for i := range n {
			doomed = append(doomed, bucket(fmt.Sprint("paused-", n), fmt.Sprint("b", i), paused, "", ""))
		}
	}
	var all errgroup.Group
	all.SetLimit(8)
	for _, o := range rig.Decode(t, strings.Join(append(doomed,
		bucket("refused", "a", crossplane.CreateSucceeded+": "+created, "", forbidden),
		bucket("forced", "a", "", "", forbidden),
		bucket("alive", "a", "", "", forbidden), bucket("reopened", "a", "", "", ""),
		bucket("other", "silent", "", "", ""),
		bucket("other", "no-policies", "", "managementPolicies: []", ""),
		bucket("other", "pending", crossplane.CreatePending+": "+created, "", crossplane.CreateIncompleteWords),
		bucket("other", "twin", paused+", "+crossplane.ExternalName+": db", "", ""),
		strings.Replace(bucket("other", "no-config", "", "", ""), "name: default", "name: gone", 1),
		strings.Replace(bucket("other", "no-secret", "", "", ""), "name: default", "name: keyed", 1),
		`{apiVersion: aws.m.upbound.io/v1beta1, kind: ProviderConfigUsage, providerConfigRef: {name: default},
  metadata: {namespace: other, name: orphan, finalizers: [`+crossplane.ConfigUsageFinalizer+`]},
  resourceRef: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: gone}}`,
	), "\n---\n")) {
		all.Go(func() error {
			if err := r.Client.Create(t.Context(), o); err != nil {
				return err
			}
			return r.Client.Delete(t.Context(), o)
		})
	}
	rig.Must(t, all.Wait())
	r.Apply(t, bucket("default", "twin", crossplane.ExternalName+": db", "", ""))
	r.Handle(t, kube.Named(kube.Namespace, "", "reopened")).Patch(
		"{metadata: {annotations: {repro.crossplane.io/reopened-from: " +
			string(r.Apply(t, fmt.Sprintf(config, "mark", "{}")).GetUID()) + "}}}")

	// Two objects that own each other, and that no garbage collector knows of yet.
	const owner = "{apiVersion: v1, kind: ConfigMap, metadata: " +
		"{namespace: other, name: %s, finalizers: [example.org/hold]}}"
	a, b := r.Apply(t, fmt.Sprintf(owner, "a")), r.Apply(t, fmt.Sprintf(owner, "b"))
	for _, pair := range [][2]rig.Handle{{a, b}, {b, a}} {
		pair[0].Patch(fmt.Sprintf("{metadata: {finalizers: [foregroundDeletion], ownerReferences: "+
			"[{apiVersion: example.org/v1, kind: Unknown, name: %s, uid: %s, blockOwnerDeletion: true}]}}",
			pair[1].GetName(), pair[1].GetUID()))
	}
	r.Shell(t,
		"kubectl -n other delete configmap a b --cascade=foreground --wait=false; "+
			"kubectl delete namespace refused forced alive --wait=false").Want(0)
	for _, name := range namespaces[:3] {
		r.Handle(t, kube.Named(kube.Namespace, "", name)).Says("NamespaceFinalizersRemaining", "True")
	}
	finalize(t, r, "forced", "")
	finalize(t, r, "alive", "")
	r.Apply(t,
		strings.Replace(bucket("default", "writer", "", "", ""), "spec: {", "spec: {forProvider: {namespace: alive}, ", 1))
}

// commandsFor returns each step that has a command, and takes the cluster from the current context.
func commandsFor(t *testing.T, r *rig.Rig, namespaces ...string) (steps []remedy.Step) {
	t.Helper()
	for _, namespace := range namespaces {
		var report explain.Report
		out := rig.ReproWith(t, []string{"KUBECONFIG=" + r.Kubeconfig},
			"explain", namespace, "--json", "--stuck-after=0s").Want(1)
		rig.Must(t, json.Unmarshal([]byte(out.Stdout), &report))
		for _, f := range report.Namespaces[0].Findings {
			steps = slices.Concat(steps, f.Remedy, f.Alternatives)
		}
	}
	return slices.DeleteFunc(steps, func(s remedy.Step) bool { return s.Command == "" })
}

func fixWrites(t *testing.T, r *rig.Rig) []audit.Request {
	t.Helper()
	writes, err := r.Audit.Matching(func(q audit.Request) bool {
		return q.UserAgent == names.RunnerAgent && !slices.Contains([]string{"get", "list", "watch"}, q.Verb)
	})
	rig.Must(t, err)
	return writes
}

func TestNoCommandWritesToAnotherCluster(t *testing.T) {
	t.Parallel()
	planes := rig.Several(t, 2, plane.Options{})
	older, newer := planes[0], planes[1]
	troubled(t, older)
	troubled(t, newer)
	steps := commandsFor(t, newer, strings.Fields("refused forced alive reopened paused-1 paused-6 paused-300 other")...)
	for _, r := range planes {
		r.Apply(t, `{apiVersion: apiregistration.k8s.io/v1, kind: APIService,
  metadata: {name: v1.dead.example.org}, spec: {group: dead.example.org,
  version: v1, groupPriorityMinimum: 100, versionPriority: 100, service: {namespace: default, name: nobody}}}`).
			Says("Available", "False")
	}
	rig.Eventually(t, "discovery to fail", func() bool {
		return rig.Repro(t, "explain", "kube-public", "--kubeconfig", newer.Kubeconfig).Status == 1
	})
	apiService := commandsFor(t, newer, "kube-public")
	steps = append(steps, apiService...)
	for _, sort := range []string{
		"Reopen the namespace", "Finish the reopening", "create the namespace again",
		"remove the annotation",
		"set the policy Observe", "allow every action",
		"Look in the cloud", "made nothing", "CONFIG_FILE", "CREDENTIALS_FILE",
		"release the resource", "If they share", "of its own",
		"Remove the finalizer", "go before", "remove the APIService",
	} {
		if !strings.Contains(fmt.Sprint(steps), sort) {
			t.Errorf("no command has %q", sort)
		}
	}

	before := len(fixWrites(t, older))
	inputs := []string{
		"EXTERNAL_NAME=a", "PROVIDER_CONFIG=default", "CREDENTIALS_FILE=" + rig.Write(t, "credentials", "a"),
	}
	for _, step := range steps {
		older.Shell(t, step.Command, inputs...).Want(1, "Nothing is changed")
		if writes := fixWrites(t, older)[before:]; len(writes) > 0 {
			t.Fatalf("the other cluster got %+v from:\n%s", writes[0], step.Command)
		}
	}

	// On its own cluster a command does write, but not to a namesake.
	unpause := func(namespace string) remedy.Step {
		steps := commandsFor(t, newer, namespace)
		return steps[slices.IndexFunc(steps, func(s remedy.Step) bool { return strings.Contains(s.Text, "annotation") })]
	}
	one, six := unpause("paused-1"), unpause("paused-6")
	before = len(fixWrites(t, newer))
	newer.Shell(t, six.Command+" && "+apiService[0].Command).Want(0)
	rig.Eventually(t, "seven writes", func() bool { return len(fixWrites(t, newer)) == before+7 })
	replaced := newer.Handle(t,
		kube.Named(rig.Decode(t, "{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}")[0].GroupVersionKind(),
			"paused-1", "b0"))
	namesake := replaced.Now()
	replaced.Patch("{metadata: {finalizers: null}}")
	namesake.SetResourceVersion("")
	rig.Must(t, newer.Client.Create(t.Context(), namesake))
	if newer.Shell(t, one.Command).Want(1, "Nothing is changed"); !crossplane.PausedByAnnotation(replaced.Now()) {
		t.Error("it unpaused the namesake")
	}
}
