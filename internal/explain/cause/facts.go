package cause

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

const roleAnnotation = "eks.amazonaws.com/role-arn"

var tagsURL = regexp.MustCompile(`https?://([^/\s]+)/v2/(\S+)/tags/list`)

// facts returns what an entry of the table can say of any object. One that is not known is empty, or is put
// in general words.
func (d Diagnosis) facts(h Hold) map[string]string {
	n := h.Node
	facts := map[string]string{
		"externalName":  kube.Annotation(n.Object, crossplane.ExternalName),
		"noLateInit":    WithoutLateInit(n),
		"config":        "its config",
		"credentials":   "the config's credentials",
		"manifest":      "its manifest",
		"template":      "its spec",
		"composition":   "the pipeline",
		"definition":    "the XRD",
		"runtimeConfig": "the package's DeploymentRuntimeConfig",
		"podTemplate":   "the pod's template",
		"logs":          "`kubectl logs` of its controller",
		"account":       "", "accountPattern": "", "role": "", "pod": "", "limit": "", "registry": "", "pullSecret": "",
	}
	if key, ok := d.ConfigOf(n); ok {
		facts["config"] = key.String()
		if config := d.Get(key); config != nil && config.Field("spec", "credentials", "source") != "" {
			facts["credentialsSource"] = ", whose source is " + config.Field("spec", "credentials", "source")
		}
		if ref := d.credentialsOf(n); ref != nil {
			facts["credentials"] = ref.Candidates[0].String()
			if ref.Key != "" {
				facts["credentials"] = "the key " + list([]string{ref.Key}) + " of " + facts["credentials"]
			}
		}
	}
	if composite := d.compositeOf(n); composite != nil {
		facts["composition"] = d.compositionName(composite)
		facts["template"] = facts["composition"]
		if composite != n {
			facts["manifest"] = "the composite's manifest or " + facts["composition"]
		}
		if xrd := d.DefinitionOf(composite.Kind.GroupKind()); xrd != nil {
			facts["definition"] = xrd.String()
		}
	}
	d.addRuntimeFacts(facts, n)
	d.addPullFacts(facts, h)
	d.addForeignFacts(facts, n)
	return facts
}

// coreRights are the kinds on which Crossplane's chart gives it rights.
var coreRights = []string{"secrets", "configmaps", "services", "serviceaccounts", "deployments.apps"}

// addForeignFacts names the composed kinds on which neither the chart nor the RBAC manager gives Crossplane rights.
func (d Diagnosis) addForeignFacts(facts map[string]string, n *graph.Node) {
	var plurals, rules []string
	for _, k := range d.ComposedKinds(n) {
		if k.IsCrossplanes() || slices.Contains(coreRights, k.Plural()) ||
			strings.HasSuffix(k.Group, ".crossplane.io") || strings.HasSuffix(k.Group, ".upbound.io") {
			continue
		}
		plurals = append(plurals, k.Plural())
		rules = append(rules, fmt.Sprintf(`- {apiGroups: [%q], resources: [%q], verbs: ["*"]}`, k.Group, k.Resource))
	}
	if len(plurals) > 0 {
		facts["foreignName"], facts["foreignKinds"] = plurals[0], join(plurals)
		facts["foreignRules"] = strings.Join(rules, "\n")
	}
}

func (d Diagnosis) addRuntimeFacts(facts map[string]string, n *graph.Node) {
	pods := d.withPods(n)
	if revision := d.revisionFor(n); revision != nil {
		pods = d.PodsOf(revision)
		key := d.runtimeConfigFor(revision)
		facts["runtimeConfig"] = key.String()
		if key.Name == "default" {
			facts["runtimeConfig"] = "a DeploymentRuntimeConfig that runtimeConfigRef of " + graph.PackageName(revision) +
				" names"
		}
		facts["podTemplate"], facts["logs"] = facts["runtimeConfig"], d.logsOf(revision)
		if account := d.AccountOf(revision); account.Name != "" {
			prefix := "system:serviceaccount:" + account.Namespace + ":"
			facts["account"], facts["accountPattern"] = prefix+account.Name, prefix+graph.PackageName(revision)+"-*"
		}
		facts["role"] = d.roleOf(n, revision)
	}
	if n.App() != "" {
		facts["podTemplate"] = "the values of Crossplane's Helm chart"
	}
	pods = slices.DeleteFunc(slices.Clone(pods), func(pod *graph.Node) bool { return pod.Kind != graph.Pods })
	if len(pods) == 0 {
		return
	}
	pod := pods[max(0, slices.IndexFunc(pods, d.ailing))]
	facts["pod"] = pod.String()
	facts["logs"] = text.Shell("kubectl", "logs", "-n", pod.GetNamespace(), pod.GetName(), "--all-containers")
	for _, container := range first(kube.Maps(pod.Object, "spec", "containers"), 1) {
		if limit := kube.String(container, "resources", "limits", "memory"); limit != "" {
			facts["limit"] = "its memory limit of " + limit
		}
	}
}

// addPullFacts takes the pull Secret from a package that comes from the registry in question.
func (d Diagnosis) addPullFacts(facts map[string]string, h Hold) {
	source := h.Source()
	if m := tagsURL.FindStringSubmatch(h.Error); m != nil {
		source = m[1] + "/" + m[2]
	}
	if !strings.Contains(source, "/") {
		return
	}
	facts["registry"] = path.Dir(source)
	for _, pkg := range d.Packages() {
		for _, secret := range kube.Maps(pkg.Object, "spec", "packagePullSecrets") {
			if path.Dir(pkg.Source()) == facts["registry"] {
				facts["pullSecret"] = kube.String(secret, "name")
			}
		}
	}
}

// credentialsOf returns the Secret that a resource's config takes its credentials from, or nil.
func (d Diagnosis) credentialsOf(n *graph.Node) *graph.SecretRef {
	if key, _ := d.ConfigOf(n); d.Get(key) != nil {
		for _, ref := range graph.SecretRefs(d.Get(key)) {
			if !ref.Idle {
				return &ref
			}
		}
	}
	return nil
}

// roleOf returns the IAM role that a resource's provider assumes with its ServiceAccount's token.
func (d Diagnosis) roleOf(n, revision *graph.Node) string {
	var role string
	if key, _ := d.ConfigOf(n); d.Get(key) != nil {
		role = d.Get(key).Field("spec", "credentials", "webIdentity", "roleARN")
	}
	if account := d.Get(d.AccountOf(revision)); account != nil {
		role = cmp.Or(role, kube.Annotation(account.Object, roleAnnotation))
	}
	injected, _ := d.podVariable(revision, "AWS_ROLE_ARN")
	return cmp.Or(role, injected, annotationIn(d.Get(d.runtimeConfigFor(revision)), roleAnnotation))
}

// annotationIn returns one that a runtime config gives a ServiceAccount. The config may be nil.
func annotationIn(config *graph.Node, key string) string {
	if config == nil {
		return ""
	}
	return cmp.Or(config.Field("spec", "serviceAccountTemplate", "metadata", "annotations", key),
		kube.Annotation(config.Object, key))
}

// podVariable finds one in a revision's pods. Only a few have kept their values.
func (d Diagnosis) podVariable(revision *graph.Node, name string) (value string, isSet bool) {
	for _, pod := range d.PodsOf(revision) {
		for _, container := range kube.Maps(pod.Object, "spec", "containers") {
			for _, variable := range kube.Maps(container, "env") {
				if kube.String(variable, "name") == name {
					return kube.String(variable, "value"), true
				}
			}
		}
	}
	return "", false
}

// compositeOf returns n if it is a composite, else the composite of a claim or of a composed resource, or nil.
func (d Diagnosis) compositeOf(n *graph.Node) *graph.Node {
	if key, isClaim := d.CompositeOf(n); isClaim && n.Composes() {
		return d.Get(key)
	}
	if n.Composes() {
		return n
	}
	if owner := d.ControllerOf(n); owner != nil && owner.Composes() {
		return owner
	}
	return nil
}

// revisionFor returns the package revision that n is, has, runs or is served by, or nil.
func (d Diagnosis) revisionFor(n *graph.Node) *graph.Node {
	switch {
	case n.IsRevision():
		return n
	case n.IsPackage():
		return d.CurrentRevision(n)
	case n.Managed():
		return d.RevisionOf(n.Kind)
	}
	return d.revisionRunBy(n)
}

func (d Diagnosis) runtimeConfigFor(revision *graph.Node) kube.Key {
	if key := graph.RuntimeConfigOf(revision); key.Name != "default" {
		return key
	}
	return graph.RuntimeConfigOf(cmp.Or(d.PackageOf(revision), revision))
}

func (d Diagnosis) logsOf(revision *graph.Node) string {
	namespace := cmp.Or(d.AccountOf(revision).Namespace, crossplane.Namespace)
	return text.Shell("kubectl", "logs", "-n", namespace, "-l", crossplane.RevisionLabel+"="+revision.GetName(),
		"--tail=100")
}
