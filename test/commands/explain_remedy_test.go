package commands

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/test/rig"
)

// No config here has track: Fixed, since no real provider has.

// one makes a tenant with one healthy resource, whose usage has no finalizer.
func one(t *testing.T, r *rig.Rig) (rig.Tenant, rig.Handle) {
	t.Helper()
	tenant := r.Tenant(t, rig.Resource, "{track: Unfixed}")
	resource := tenant.Add()
	resource.Healthy()
	return tenant, resource
}

func TestRemedies(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	const token = `{"token": "t"}`
	withCredentials := func(t *testing.T, tenant rig.Tenant) {
		r.Apply(t, `{apiVersion: v1, kind: Secret,
  metadata: {name: c, namespace: `+tenant.Name+`}, stringData: {k: '`+token+`'}}`)
		tenant.Set("{credentials: {source: Secret, secretRef: {name: c, key: k, namespace: " + tenant.Name + "}}}")
	}
	withOwnConfig := func(t *testing.T, tenant rig.Tenant, resource rig.Handle) string {
		manifest := "{apiVersion: repro.m.crossplane.io/v1beta1, kind: ProviderConfig, metadata: {name: own, namespace: " +
			tenant.Name + "}, spec: {track: Unfixed}}"
		r.Apply(t, manifest)
		resource.Patch("{spec: {providerConfigRef: {kind: ProviderConfig, name: own}}}")
		r.Doom(t, tenant.Name, "providerconfig.repro.m/own")
		return manifest
	}
	twinOf := func(t *testing.T, resource rig.Handle) rig.Handle {
		twin := r.Tenant(t, rig.Resource, "{}").AddWith(
			"annotations: {"+crossplane.ExternalName+": '"+kube.Annotation(resource.Now(), crossplane.ExternalName)+"'}", "", "")
		twin.Healthy()
		return twin
	}
	for name, c := range map[string]struct {
		// cure makes the namespace stick, and pastes a remedy.
		cure func(*testing.T, rig.Tenant, rig.Handle)
		kept int
	}{
		"the 403": {cure: func(t *testing.T, tenant rig.Tenant, _ rig.Handle) {
			r.Doom(t, tenant.Name)
			findings := r.Explained(t, tenant.Name, cause.UsageRefused)
			r.Paste(t, findings)
			tenant.Namespace.Gone()
			r.Shell(t, rig.Script(findings[0].Remedy...)).Want(1, "Nothing is changed", "has gone")
			r.Shell(t, "repro explain kube-public --fix-id 0123456789ab").Want(1, "Nothing is changed")
		}},
		"asked about the object": {cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			r.Doom(t, tenant.Name)
			r.Paste(t, r.Explained(t, "resource.null.repro.m/"+resource.GetName()+" -n "+tenant.Name, cause.UsageRefused))
		}},
		"credentials": {cure: func(t *testing.T, tenant rig.Tenant, _ rig.Handle) {
			withCredentials(t, tenant)
			r.Explained(t, tenant.Name, cause.CredentialsInside, cause.UsageUnprotected)
			before := r.Doom(t, tenant.Name).Now()
			findings := r.Explained(t, tenant.Name, cause.CredentialsGone)
			r.Shell(t, rig.Script(findings[0].Remedy...)).Want(1, "CREDENTIALS_FILE")
			r.Shell(t, rig.Script(findings[0].Remedy...), "CREDENTIALS_FILE=absent").Want(1, "absent")
			if tenant.Namespace.Now().GetUID() != before.GetUID() {
				t.Fatal("it reopened the namespace without the file")
			}
			r.Paste(t, findings, "CREDENTIALS_FILE="+rig.Write(t, "my credentials", token))
		}},
		"a config from its file": {cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			manifest := withOwnConfig(t, tenant, resource)
			findings := r.Explained(t, tenant.Name, cause.ConfigGone)
			r.Shell(t, rig.Script(findings[0].Remedy...),
				"CONFIG_FILE="+rig.Write(t, "all.yaml", "---\n"+manifest+"\n---\n"+tenant.Manifest("", "", ""))).
				Want(1, "only Secrets")
			r.Paste(t, findings, "CONFIG_FILE="+rig.Write(t, "config.yaml", "---\n"+manifest))
		}},
		"a config whose Secret still exists, elsewhere": {cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			secret := "{apiVersion: v1, kind: Secret, metadata: {namespace: default, name: " + tenant.Name +
				"}, stringData: {k: old}}"
			kept := r.Apply(t, secret)
			file := "---\n" + strings.Replace(secret, "old", "new", 1) + "\n---\n" + withOwnConfig(t, tenant, resource)
			r.Paste(t, r.Explained(t, tenant.Name, cause.ConfigGone), "CONFIG_FILE="+rig.Write(t, "config.yaml", file))
			if kept.Now().GetResourceVersion() != kept.GetResourceVersion() {
				t.Error("it changed the Secret")
			}
		}},
		"a config with its Secret, in a namespace that lives": {
			cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
				secret := "{apiVersion: v1, kind: Secret, metadata: {name: c}}"
				r.Apply(t, strings.Replace(secret, "name: c", "name: c, namespace: "+tenant.Name, 1))
				resource.Patch("{spec: {providerConfigRef: {kind: ProviderConfig, name: own}}}")
				resource.Delete()
				file := "---\n" + secret +
					"\n---\n{apiVersion: repro.m.crossplane.io/v1beta1, kind: ProviderConfig, metadata: {name: own}, spec: {}}"
				findings := r.Explained(t, tenant.Name, cause.ConfigGone)
				r.Paste(t, findings, "CONFIG_FILE="+rig.Write(t, "config.yaml", file))
				resource.Gone()
				tenant.Namespace.Delete()
			},
		},
		"a mesh that fills the namespace": {cure: func(t *testing.T, tenant rig.Tenant, _ rig.Handle) {
			r.Doom(t, tenant.Name)
			script := rig.Script(r.Explained(t, tenant.Name, cause.UsageRefused)[0].Remedy...)
			r.Shell(t, whenOpen(tenant, script, create(tenant, "configmap istio-ca-root-cert", "secret generic trust",
				"serviceaccount builder", "role a --verb=get --resource=pods", "rolebinding a --role=a"))).Want(0, "rolebinding")
		}},
		"a possible twin that is shared": {kept: 1, cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			r.Shell(t, possibleTwin(t, r, tenant, resource).Alternatives[0].Command).Want(0)
		}},
		"a possible twin that is not": {cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			r.Shell(t, possibleTwin(t, r, tenant, resource).Alternatives[1].Command).Want(0)
		}},
		"another config": {cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			withOwnConfig(t, tenant, resource)
			r.Paste(t, r.Explained(t, tenant.Name, cause.ConfigGone), "PROVIDER_CONFIG="+tenant.Name)
		}},
		"a pause": {cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			resource.Patch("{metadata: {annotations: {crossplane.io/paused: 'true'}}}")
			r.Doom(t, tenant.Name)
			r.Paste(t, r.Explained(t, tenant.Name, cause.Paused))
		}},
		"no policies": {kept: 1, cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			resource.Patch("{spec: {managementPolicies: []}}")
			r.Doom(t, tenant.Name)
			r.Paste(t, r.Explained(t, tenant.Name, cause.Paused))
		}},
		"no policies, and the alternative": {cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			resource.Patch("{spec: {managementPolicies: []}}")
			r.Doom(t, tenant.Name)
			r.Shell(t, rig.Script(r.Explained(t, tenant.Name, cause.Paused)[0].Alternatives...)).Want(0)
		}},
		"paused after a migration": {kept: 1, cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
			resource.Patch("{metadata: {annotations: {crossplane.io/paused: 'true'}}}")
			twin := twinOf(t, resource)
			r.Doom(t, tenant.Name)
			findings := r.Explained(t, tenant.Name, cause.Paused)
			rig.Says(t, findings[0], twin.GetName(), "leaves 1 external resource")
			r.Paste(t, findings)
		}},
		"a twin, where only the reopening is pasted": {
			kept: 1, cure: func(t *testing.T, tenant rig.Tenant, resource rig.Handle) {
				other := tenant.Add()
				other.Healthy()
				twinOf(t, resource)
				r.Doom(t, tenant.Name)
				r.Paste(t, r.Explained(t, tenant.Name, cause.UsageRefused, cause.UsageRefused)[1:])
				other.HasExternals(0)
			},
		},
		"a forced finalize": {cure: func(t *testing.T, tenant rig.Tenant, _ rig.Handle) {
			r.Doom(t, tenant.Name)
			finalize(t, r, tenant.Name, "")
			r.Paste(t, r.Explained(t, tenant.Name, cause.ForcedFinalize))
		}},
		"a sweep that takes what was put back": {cure: func(t *testing.T, tenant rig.Tenant, _ rig.Handle) {
			withCredentials(t, tenant)
			r.Doom(t, tenant.Name)
			script := rig.Script(r.Explained(t, tenant.Name, cause.CredentialsGone)[0].Remedy...)
			r.Shell(t, whenOpen(tenant, script, "until kubectl delete secret c -n "+tenant.Name+"; do sleep 0.2; done"),
				"CREDENTIALS_FILE="+rig.Write(t, "c", token)).Want(0, `secret "c" deleted`)
		}},
		"many, with one odd one": {kept: 1, cure: func(t *testing.T, tenant rig.Tenant, odd rig.Handle) {
			var many []rig.Handle
			for range 12 {
				many = append(many, tenant.Add())
			}
			for _, resource := range many {
				resource.Healthy()
				resource.Patch("{metadata: {annotations: {crossplane.io/paused: 'true'}}}")
			}
			odd.Patch("{spec: {managementPolicies: []}}")
			r.Doom(t, tenant.Name)
			r.Explained(t, tenant.Name, cause.Paused, cause.Paused)
			rig.Eventually(t, "--fix to have nothing left to do", func() bool {
				r.Shell(t, "repro explain --fix "+tenant.Name+" < <(yes)")
				return odd.Now() == nil && !slices.ContainsFunc(many, func(h rig.Handle) bool { return h.Now() != nil })
			})
			for _, resource := range many {
				resource.HasExternals(0)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tenant, resource := one(t, r)
			c.cure(t, tenant, resource)
			tenant.Namespace.Gone()
			resource.Gone()
			resource.HasExternals(c.kept)
		})
	}
}

// whenOpen returns a script that runs a fix, and does something as soon as that has reopened the namespace.
// The cloud refuses each delete until then, so that the fix waits.
func whenOpen(tenant rig.Tenant, fix, meanwhile string) string {
	tenant.Set("{faults: {delete: {outcome: Fail}}}")
	return "(" + fix + `) & fix=$!
until [[ $(kubectl get namespace ` + tenant.Name + ` -o 'jsonpath={.status.phase}') == Active ]]; do kill -0 $fix; done
` + meanwhile + `
kubectl patch clusterproviderconfig ` + tenant.Name + ` --type=merge -p '{"spec":{"faults":null}}'
wait $fix`
}

// spareNewcomers returns a script that keeps a reopened namespace's resources and ConfigMaps from deletion.
// A sweep that was under way at the reopening could otherwise take what a test then creates.
func spareNewcomers(tenant rig.Tenant) string {
	policy := strings.NewReplacer("[null.repro.m.crossplane.io]", `["", null.repro.m.crossplane.io]`,
		"[resources]", "[resources, configmaps]").Replace(rig.KeepResources(tenant.Name))
	return "kubectl apply -f - <<'END'" + policy + `
END
until [[ $(kubectl delete --dry-run=server -n ` + tenant.Name + ` configmap probe 2>&1) == *'kept by policy'* ]]; do
  kubectl create -n ` + tenant.Name + ` configmap probe || true
done
`
}

func create(tenant rig.Tenant, objects ...string) (script string) {
	for _, o := range objects {
		script += "kubectl -n " + tenant.Name + " create " + o + "\n"
	}
	return script
}

// possibleTwin sticks a namespace whose resource shares its external name with one that has observed nothing.
func possibleTwin(t *testing.T, r *rig.Rig, tenant rig.Tenant, resource rig.Handle) explain.Finding {
	t.Helper()
	named := resource.Await("named", func(o *kube.Object) bool {
		return kube.Annotation(o, crossplane.ExternalName) != ""
	})
	r.Tenant(t, rig.Resource, "{}").AddWith(fmt.Sprintf("annotations: {%s: 'true', %s: '%s'}",
		crossplane.Paused, crossplane.ExternalName, kube.Annotation(named, crossplane.ExternalName)), "", "")
	r.Doom(t, tenant.Name)
	f := r.Explained(t, tenant.Name, cause.UsageRefused)[0]
	if strings.Contains(rig.Script(f.Remedy...), "--fix-id") || len(f.Alternatives) != 2 {
		t.Fatalf("want two ways and no default, got %+v", f)
	}
	return f
}

// finalize sets a namespace's spec.finalizers.
func finalize(t *testing.T, r *rig.Rig, namespace, finalizers string) {
	t.Helper()
	r.Shell(t,
		`kubectl replace --raw /api/v1/namespaces/`+namespace+
			`/finalize -f - <<<'{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"`+namespace+
			`"},"spec":{"finalizers":[`+finalizers+`]}}'`).Want(0)
}

func TestANamespaceThatCannotBeReopened(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	for words, c := range map[string]struct {
		danger func(*testing.T, rig.Tenant)
		also   []cause.Cause
	}{
		"would come alive": {also: []cause.Cause{cause.SweepIncomplete}, danger: func(t *testing.T, tenant rig.Tenant) {
			r.Apply(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: kept, namespace: "+tenant.Name+"}}\n---\n"+
				strings.NewReplacer("null.repro.m.crossplane.io", `""`, "resources: [resources]",
					"resources: [configmaps]").Replace(rig.KeepResources(tenant.Name)))
			rig.Eventually(t, "the policy", func() bool {
				return r.Shell(t, "kubectl delete --dry-run=server -n "+tenant.Name+" cm kept").Status != 0
			})
		}},
		"Argo CD's Application shop": {danger: func(_ *testing.T, tenant rig.Tenant) {
			tenant.Namespace.Patch("{metadata: {annotations: {argocd.argoproj.io/tracking-id: 'shop:/Namespace:a'}}}")
		}},
		"the garbage collector would delete": {danger: func(t *testing.T, tenant rig.Tenant) {
			r.Apply(t, "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "+tenant.Name+
				", ownerReferences: [{apiVersion: v1, kind: Namespace, name: "+tenant.Name+", uid: "+
				string(tenant.Namespace.GetUID())+"}]}}")
		}},
		"the finalizer example.org/in-metadata": {
			also: []cause.Cause{cause.OtherFinalizer}, danger: func(_ *testing.T, tenant rig.Tenant) {
				tenant.Namespace.Patch("{metadata: {finalizers: [example.org/in-metadata]}}")
			},
		},
		"the finalizer example.org/in-spec": {
			also: []cause.Cause{cause.OtherFinalizer}, danger: func(t *testing.T, tenant rig.Tenant) {
				finalize(t, r, tenant.Name, `"kubernetes","example.org/in-spec"`)
			},
		},
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			tenant, resource := one(t, r)
			c.danger(t, tenant)
			before := r.Doom(t, tenant.Name).Now()
			findings := r.Explained(t, tenant.Name, append(c.also, cause.UsageRefused)...)
			r.Paste(t, findings)
			for _, f := range findings {
				if f.Cause == cause.UsageRefused {
					rig.Says(t, f, "cannot be reopened", words)
				}
			}
			if resource.HasExternals(1); tenant.Namespace.Now().GetUID() != before.GetUID() {
				t.Error("it was reopened")
			}
		})
	}
}

func TestTheGuardsOfAReopening(t *testing.T) {
	t.Parallel()
	r := rig.Shared(t)
	stuck := func(t *testing.T) (rig.Tenant, rig.Handle, string) {
		t.Parallel()
		tenant, resource := one(t, r)
		tenant.Namespace.Patch("{metadata: {labels: {team: a}, annotations: {note: \"it's $(id)\\e[2J\"}}}")
		r.Doom(t, tenant.Name)
		return tenant, resource, rig.Script(r.Explained(t, tenant.Name, cause.UsageRefused)[0].Remedy...)
	}
	t.Run("a new namespace of the same name", func(t *testing.T) {
		tenant, resource, script := stuck(t)
		r.Shell(t, script).Want(0)
		tenant.Namespace.Gone()
		r.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+tenant.Name+"}}")
		again := r.Apply(t,
			strings.Replace(tenant.Manifest("", "", ""), "{name: r-", "{name: "+resource.GetName()+", generateName: r-", 1))
		again.Healthy()
		r.Shell(t, script).Want(1, "Nothing is changed")
		if kube.Deleting(tenant.Namespace.Now()) {
			t.Error("it deleted the new namespace")
		}
	})
	t.Run("a newcomer", func(t *testing.T) {
		tenant, resource, script := stuck(t)
		held := rig.Write(t, "held.yaml",
			"---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.org/hold]}}")
		// A sweep that was under way at the reopening can still take the quota.
		out := r.Shell(t, whenOpen(tenant, script, spareNewcomers(tenant)+create(tenant, "quota new", "-f "+held))).
			Want(1, "ConfigMap/held")
		r.Shell(t, "kubectl delete validatingadmissionpolicybinding "+tenant.Name).Want(0)
		if r.Shell(t, "kubectl get quota new -n "+tenant.Name).Status == 0 {
			out.Want(1, "ResourceQuota/new")
		}
		resource.HasExternals(0)
		now := tenant.Namespace.Now()
		if kube.Deleting(now) || now.GetLabels()["team"] != "a" || kube.Annotation(now, "note") != "it's $(id)\x1b[2J" {
			t.Fatalf("want it open, with its labels and annotations: %v", now)
		}
		r.Handle(t, kube.Named(kube.ConfigMap, tenant.Name, "held")).Patch("{metadata: {finalizers: null}}")
		r.Shell(t, "kubectl delete quota --ignore-not-found -n "+tenant.Name+" new").Want(0)
		r.Paste(t, r.Explained(t, tenant.Name, cause.Reopened))
		tenant.Namespace.Gone()
	})
	t.Run("a manager that applies the resource again", func(t *testing.T) {
		t.Parallel()
		tenant, resource := one(t, r)
		resource.Patch(
			"{metadata: {labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: flux-system}}}")
		r.Doom(t, tenant.Name)
		steps := r.Explained(t, tenant.Name, cause.UsageRefused)[0].Remedy
		if !strings.Contains(steps[0].Text, "First suspend Flux's Kustomization flux-system/apps") {
			t.Errorf("it starts with: %s", steps[0].Text)
		}
		// The user has not, so the resource is back before the command looks for it.
		again := strings.Replace(tenant.Manifest("", "", ""),
			"{name: r-", "{name: "+resource.GetName()+", generateName: r-", 1)
		// The fix is stopped meanwhile, so that it cannot see the moment in which the name is free.
		manager := "kill -STOP $fix\n" + spareNewcomers(tenant) + `
kubectl patch clusterproviderconfig ` + tenant.Name + ` --type=merge -p '{"spec":{"faults":null}}'
until kubectl create -f "$FILE"; do
  kubectl annotate -n ` + tenant.Name + ` managed --all --overwrite a=$RANDOM || true
done
kill -CONT $fix`
		r.Shell(t, whenOpen(tenant, "exec "+steps[len(steps)-1].Command, manager),
			"FILE="+rig.Write(t, "again.yaml", "---\n"+again)).Want(1, "these have appeared", "Resource/"+resource.GetName())
	})
	t.Run("a dry run, and a no", func(t *testing.T) {
		tenant, resource, script := stuck(t)
		before := tenant.Namespace.Now().GetUID()
		r.Shell(t, strings.Replace(script, "--fix-id", "--dry-run --fix-id", 1)).
			Want(0, "finalize", string(resource.GetUID()))
		r.Shell(t, "repro explain --fix --dry-run "+tenant.Name).Want(0, "Its writes are")
		r.Shell(t, "repro explain --fix "+tenant.Name+" </dev/null").Want(1, "left out")
		if tenant.Namespace.Now().GetUID() != before {
			t.Error("it was reopened")
		}
	})
	t.Run("admission would refuse the create", func(t *testing.T) {
		tenant, _, script := stuck(t)
		r.Apply(t, strings.NewReplacer("null.repro.m.crossplane.io", `""`, "resources: [resources]",
			"resources: [namespaces]", "DELETE", "CREATE").Replace(rig.KeepResources(tenant.Name)))
		rig.Eventually(t, "the policy", func() bool {
			return strings.Contains(r.Shell(t, "kubectl create namespace --dry-run=server "+tenant.Name).Stderr,
				"kept by policy")
		})
		r.Shell(t, script).Want(1, "kept by policy", "left as it is")
		tenant.Namespace.Says("NamespaceFinalizersRemaining", "True")
	})
	t.Run("no right to delete it again", func(t *testing.T) {
		tenant, _, script := stuck(t)
		limited := account(t, r, tenant.Name,
			`[{apiGroups: ["*"], resources: ["*"], verbs: [get, list, create, update, patch]}]`)
		r.Shell(t, strings.ReplaceAll(script, r.Kubeconfig, limited)).Want(1, "may not delete")
		tenant.Namespace.Says("NamespaceFinalizersRemaining", "True")
	})
	t.Run("a fix that stops in the gap", func(t *testing.T) {
		tenant, resource, script := stuck(t)
		finalize(t, r, tenant.Name, "")
		remains := r.Explained(t, tenant.Name, cause.ForcedFinalize)
		r.Shell(t, script).Want(1, "Nothing is changed", remains[0].Remedy[0].Command)
		r.Paste(t, remains)
		tenant.Namespace.Gone()
		resource.HasExternals(0)
	})
}

func TestRemediesAroundACreate(t *testing.T) {
	t.Parallel()
	r := rig.Private(t, "--max-reconcile-rate=100")
	doomedDuringCreate := func() (rig.Tenant, rig.Handle) {
		tenant := r.Tenant(t, rig.Resource, "{track: Unfixed, faults: {create: {outcome: Hang, when: AfterApply}}}")
		resource := tenant.Add()
		resource.Says("Ready", "Creating")
		r.Doom(t, tenant.Name)
		tenant.Set("{faults: null}")
		resource.Says("LastAsyncOperation", "True")
		resource.Poke()
		return tenant, resource
	}
	gone := func(tenant rig.Tenant, resource rig.Handle) {
		t.Helper()
		tenant.Namespace.Gone()
		resource.HasExternals(0)
	}
	externalName := func(resource rig.Handle) string {
		return "EXTERNAL_NAME=" + kube.String(resource.HasExternals(1)[0].Object, "data", "id")
	}

	remembered, first := doomedDuringCreate()
	forgotten, second := doomedDuringCreate()
	findings := r.Explained(t, remembered.Name, cause.UsageRefused)
	rig.Says(t, findings[0], "may leak", "EXTERNAL_NAME")
	r.Paste(t, findings)

	// These crashes make the provider forget the second one's name.
	made := r.Tenant(t, rig.ID, "{track: Unfixed, faults: {create: {outcome: Crash, when: AfterApply}}}")
	third := made.Add()
	third.Says("Synced", "cannot determine creation result")
	unmade := r.Tenant(t, rig.ID, "{faults: {create: {outcome: Crash}}}")
	fourth := unmade.Add()
	fourth.Says("Synced", "cannot determine creation result")
	r.Doom(t, made.Name)

	r.Paste(t, r.Explained(t, forgotten.Name, cause.UsageRefused), externalName(second))
	r.Paste(t, r.Explained(t, made.Name, cause.CreatePending), externalName(third))

	// A config that is swapped in wakes nothing, so only the remedy can.
	healthy := r.Tenant(t, rig.ID, "{}")
	fourth.Patch("{spec: {providerConfigRef: {name: " + healthy.Name + "}}}")
	fourth.Await("stopped again", func(o *kube.Object) bool {
		return kube.ConditionOf(o, "Synced").ObservedGeneration == o.GetGeneration()
	})
	r.Shell(t,
		rig.Script(
			r.Explained(t, "id.random.repro.m/"+fourth.GetName()+" -n "+unmade.Name,
				cause.CreatePending)[0].Alternatives...)).Want(0)
	fourth.Healthy()

	gone(remembered, first)
	gone(forgotten, second)
	gone(made, third)
}
