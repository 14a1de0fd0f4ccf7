package cause

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/message"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A sight is what some objects show of an error. If they bear out a more exact cause, it has a cure.
type sight struct {
	notes      []string
	says, cure string
}

func (s *sight) note(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

// looks has what an entry of the table can ask to be looked at.
var looks = map[string]func(Diagnosis, Hold) sight{
	"activation":        Diagnosis.lookAtActivation,
	"chart":             Diagnosis.lookAtChart,
	"compositions":      Diagnosis.lookAtCompositions,
	"config":            Diagnosis.lookAtConfig,
	"connection-secret": Diagnosis.lookAtConnectionSecret,
	"crash":             Diagnosis.lookAtCrash,
	"credentials":       Diagnosis.lookAtCredentials,
	"dependants":        Diagnosis.lookAtDependants,
	"drift":             Diagnosis.lookAtDrift,
	"environment":       Diagnosis.lookAtEnvironment,
	"external-name":     Diagnosis.lookAtExternalName,
	"function":          Diagnosis.lookAtFunction,
	"functions":         Diagnosis.lookAtFunctions,
	"identity":          Diagnosis.lookAtIdentity,
	"inputs":            Diagnosis.lookAtInputs,
	"kind":              Diagnosis.lookAtKind,
	"late-init":         Diagnosis.lookAtLateInit,
	"patches":           Diagnosis.lookAtPatches,
	"pull":              Diagnosis.lookAtPull,
	"rbac-manager":      Diagnosis.lookAtRBACManager,
	"replacement":       Diagnosis.lookAtReplacement,
	"revisions":         Diagnosis.lookAtRevisions,
	"runtime":           Diagnosis.lookAtRuntime,
	"runtime-configs":   Diagnosis.lookAtRuntimeConfigs,
	"users":             Diagnosis.lookAtUsers,
}

// publicSetting matches the fields of a config that say where it logs in, and as whom. Any other may hold a secret.
var publicSetting = regexp.MustCompile(`(?i)\.(environment|region|(project|tenant|subscription|client|partition)ID|` +
	`roleARN|oidcTokenFilePath|impersonateServiceAccount\.name|identity\.(type|source))$`)

func (d Diagnosis) lookAtConfig(h Hold) (s sight) {
	key, _ := d.ConfigOf(h.Node)
	config := d.Get(key)
	if config == nil {
		return s
	}
	var settings []string
	for path, value := range kube.Leaves(config.Object.Object["spec"], "") {
		if publicSetting.MatchString(path) {
			settings = append(settings, path[1:]+": "+value)
		}
	}
	says := fmt.Sprintf("It uses %s, whose credentials have the source %s.", key,
		cmp.Or(config.Field("spec", "credentials", "source"), "that its spec gives"))
	if len(settings) > 0 {
		says += " That sets " + join(slices.Sorted(slices.Values(settings))) + "."
	}
	return sight{notes: []string{says}}
}

// lookAtChart finds an OCI repository that has the chart's name already, which the provider appends again.
func (d Diagnosis) lookAtChart(h Hold) (s sight) {
	chart := &kube.Object{Object: kube.FieldsAt(h.Object, "spec", "forProvider", "chart")}
	repository, name := strings.TrimSuffix(kube.String(chart, "repository"), "/"), kube.String(chart, "name")
	parent, doubled := strings.CutSuffix(repository, "/"+name)
	if doubled && strings.HasPrefix(repository, "oci://") && kube.String(chart, "url") == "" {
		s.says = "The provider cannot pull the chart, probably since chart.repository ends in the chart's name, " +
			"which the provider appends again"
		s.cure = fmt.Sprintf("Unless the chart really is at %s/%s, set spec.forProvider.chart.repository to %s, in %s. "+
			"If it is there, check its version, and give a private registry a pullSecretRef.",
			repository, name, parent, h.Known.Values["manifest"])
	}
	return s
}

func (d Diagnosis) lookAtCredentials(h Hold) sight {
	s := d.lookAtConfig(h)
	if ref := d.credentialsOf(h.Node); ref != nil {
		d.noteKeys(&s, ref.Candidates[0])
	}
	return s
}

func (d Diagnosis) lookAtInputs(h Hold) (s sight) {
	for _, ref := range first(graph.SecretRefs(h.Node), 3) {
		s.note("%s names the key %q of %s.", ref.Path, ref.Key, ref.Candidates[0])
		d.noteKeys(&s, ref.Candidates[0])
	}
	return s
}

func (d Diagnosis) noteKeys(s *sight, secret kube.Key) {
	if filled, _, known := graph.KeysOf(d.Get(secret)); known {
		s.note("%s has values for %s.", secret, list(filled))
	} else if !d.Dump && d.Get(secret) != nil {
		s.note("The keys of %s were not read. With --secret-keys they are checked.", secret)
	}
}

// identityAnnotations has the one that each source of credentials needs on the provider's ServiceAccount.
var identityAnnotations = map[string]string{"IRSA": roleAnnotation,
	"InjectedIdentity": "iam.gke.io/gcp-service-account"}

func (d Diagnosis) lookAtIdentity(h Hold) (s sight) {
	revision := d.revisionFor(h.Node)
	key, _ := d.ConfigOf(h.Node)
	if revision == nil || d.credentialsOf(h.Node) != nil {
		return d.lookAtConfig(h)
	}
	s = d.lookAtConfig(h)
	account, runtime := d.AccountOf(revision), d.runtimeConfigFor(revision)
	if account.Name != "" {
		s.note("The provider runs as %s, with %s.", h.Known.Values["account"], runtime)
	}
	if d.Get(key) == nil {
		return s
	}
	source := d.Get(key).Field("spec", "credentials", "source")
	annotation := identityAnnotations[source]
	if annotation == "" || source != "IRSA" && !strings.Contains(key.Group, "gcp") || h.Known.ID == "provider-forbidden" {
		return s
	}
	has := annotationIn(d.Get(runtime), annotation)
	if d.Get(account) != nil {
		has = kube.Annotation(d.Get(account).Object, annotation)
	}
	_, injected := d.podVariable(revision, "AWS_ROLE_ARN")
	switch {
	case has != "":
		s.note("Its ServiceAccount has %s: %s.", annotation, has)
		if source == "IRSA" && !injected && len(d.PodsOf(revision)) > 0 && h.Known.ID == "aws-no-identity" {
			s.says = "The provider's ServiceAccount has its role, but its pod has no AWS_ROLE_ARN, which it gets " +
				"only at its start"
			s.cure = "Restart the provider's pod. If the new one lacks that variable too, the cluster has no pod " +
				"identity webhook."
		}
	case source == "IRSA" && !injected && d.hasPodIdentity(revision):
		s.says = key.String() + " uses IRSA, but the provider's pod has been given EKS Pod Identity"
		s.cure = "Set spec.credentials.source to PodIdentity in " + key.String() + ". If its CRD refuses that, upgrade " +
			"the provider. Or set up IRSA, with the annotation " + annotation + " on the provider's ServiceAccount."
	case injected || d.Get(account) == nil && d.Get(runtime) == nil && runtime.Name != "default":
	case source == "IRSA":
		s.says = fmt.Sprintf("%s uses IRSA, but the ServiceAccount of %s has no annotation %s",
			key, graph.PackageName(revision), annotation)
		s.cure = "Put that annotation into the serviceAccountTemplate of a DeploymentRuntimeConfig, and name that in " +
			"spec.runtimeConfigRef of " + graph.PackageName(revision) + ". Each provider of a family needs its own " +
			"reference, and the role's trust policy must accept each one's ServiceAccount."
		fallthrough
	default:
		for _, other := range d.All(graph.RuntimeConfigs) {
			if annotationIn(other, annotation) != "" && other.Key() != runtime {
				s.note("%s has the annotation %s, but this provider does not name it.", other, annotation)
			}
		}
	}
	return s
}

func (d Diagnosis) hasPodIdentity(revision *graph.Node) bool {
	_, isSet := d.podVariable(revision, "AWS_CONTAINER_CREDENTIALS_FULL_URI")
	return isSet
}

func (d Diagnosis) lookAtRBACManager(Hold) (s sight) {
	if down := d.downOf(graph.RBACApp); down != nil {
		s.note("Crossplane's RBAC manager, which grants the rights on providers' and XRDs' kinds, is down: %s. "+
			"Get it running first.", d.runtimeTrouble(d.withPods(down)))
	} else if len(d.Running(graph.CoreApp)) > 0 && len(d.Running(graph.RBACApp)) == 0 {
		s.note("No RBAC manager of Crossplane's was seen. Without it, you grant each right yourself.")
	}
	return s
}

func (d Diagnosis) lookAtRuntime(h Hold) (s sight) {
	if revision := d.revisionFor(h.Node); revision != nil {
		s.note("%s runs %s, with %s.", revision, revision.Field("spec", "image"), d.runtimeConfigFor(revision))
	}
	return s
}

func (d Diagnosis) lookAtRuntimeConfigs(Hold) (s sight) {
	s.note("The runtime configs that were read are: %s.", named(d.All(graph.RuntimeConfigs)))
	return s
}

func (d Diagnosis) lookAtActivation(h Hold) (s sight) {
	if revision := d.revisionFor(h.Node); revision != nil {
		s.note("Its revisionActivationPolicy is %s, and %s is %s.",
			h.Field("spec", "revisionActivationPolicy"), revision, revision.Field("spec", "desiredState"))
	}
	return s
}

func (d Diagnosis) lookAtPull(h Hold) (s sight) {
	if h.Source() != "" {
		var secrets []string
		for _, secret := range kube.Maps(h.Object, "spec", "packagePullSecrets") {
			secrets = append(secrets, kube.String(secret, "name"))
		}
		s.note("Its image is %s. Its packagePullSecrets, which must be in Crossplane's namespace, are: %s.",
			cmp.Or(h.Field("spec", "package"), h.Field("spec", "image")), list(secrets))
		for _, name := range secrets {
			if found := d.Namesakes(graph.Secrets.Key("", name)); len(found) > 0 {
				s.note("Of that name there is %s.", named(found))
			}
		}
	}
	for _, config := range first(d.All(graph.ImageConfigs), 3) {
		var prefixes []string
		for _, match := range kube.Maps(config.Object, "spec", "matchImages") {
			prefixes = append(prefixes, kube.String(match, "prefix"))
		}
		s.note("%s is for images that start with %s, and sets %s.", config, list(prefixes),
			list(without(slices.Sorted(maps.Keys(kube.FieldsAt(config.Object, "spec"))), []string{"matchImages"})))
	}
	if holder, secrets := d.corePullSecrets(); holder != nil {
		s.note("Crossplane's own %s has the imagePullSecrets %s.", holder, list(secrets))
		if slices.Contains(secrets, "") && h.Known.ID == "pull-secret-unnamed" {
			s.says = "Crossplane cannot fetch the package, since " + holder.String() + " has a pull Secret with no name"
			s.cure = "Mend imagePullSecrets in the values of Crossplane's Helm chart, which takes a list of plain names, " +
				"and upgrade the release. The package needs no change for that."
		}
	}
	return s
}

func (d Diagnosis) lookAtDependants(h Hold) (s sight) {
	source := h.Known.Values["source"]
	for _, pkg := range d.Packages() {
		if pkg.Source() == source {
			s.note("%s has %s.", pkg, pkg.Field("spec", "package"))
		}
	}
	for _, entry := range d.Locked() {
		for _, dependency := range kube.Maps(entry, "dependencies") {
			if kube.String(dependency, "package") == source && len(s.notes) < 6 {
				s.note("%s needs it at %s.", kube.String(entry, "name"), kube.String(dependency, "constraints"))
			}
		}
	}
	return s
}

func (d Diagnosis) lookAtCompositions(h Hold) (s sight) {
	selector := kube.FieldsAt(graph.Machinery(h.Node), "compositionSelector", "matchLabels")
	wanted := labels.Set{}
	for key, value := range selector {
		wanted[key] = fmt.Sprint(value)
	}
	own := h.GroupVersionKind()
	if xrd := d.DefinitionOf(own.GroupKind()); xrd != nil {
		own.Version = cmp.Or(append(crossplane.Versions(xrd.Object, "referenceable"), own.Version)...)
	}
	s.note("It needs a Composition for %s %s, with the labels {%s}.", own.GroupVersion(), own.Kind, wanted)
	chosen := kube.String(graph.Machinery(h.Node), "compositionRef", "name")
	for _, composition := range d.All(graph.Compositions) {
		kind := compositeType(composition)
		alike := strings.TrimPrefix(kind.Kind, "X") == strings.TrimPrefix(own.Kind, "X")
		if (alike || composition.GetName() == chosen) && len(s.notes) < 5 {
			s.note("%s is for %s %s, with the labels {%s}.", composition, kind.GroupVersion(), kind.Kind,
				labels.Set(composition.GetLabels()))
		}
	}
	return s
}

func (d Diagnosis) lookAtRevisions(h Hold) (s sight) {
	for _, revision := range first(d.RevisionsOf(h.Node), 4) {
		s.note("There is %s, with the labels {%s}.", revision, labels.Set(revision.GetLabels()))
	}
	return s
}

func (d Diagnosis) lookAtEnvironment(Hold) (s sight) {
	for _, config := range first(d.All(graph.EnvironmentConfigs), 5) {
		s.note("There is %s, with the labels {%s}.", config, labels.Set(config.GetLabels()))
	}
	return s
}

func (d Diagnosis) lookAtFunctions(Hold) (s sight) {
	s.note("The functions that were read are: %s.", named(d.All(graph.Functions)))
	return s
}

func (d Diagnosis) lookAtFunction(h Hold) (s sight) {
	for _, step := range d.Steps(h.Node) {
		function := d.Named(graph.Functions, kube.String(step, "functionRef", "name"))
		if function == nil || !strings.Contains(h.Error, `"`+kube.String(step, "step")+`"`) {
			continue
		}
		s.note("The step %s calls %s, which has %s.", kube.String(step, "step"), function, function.Field("spec", "package"))
		if revision := d.CurrentRevision(function); revision != nil {
			s.note("Its log: %s", d.logsOf(revision))
		}
	}
	return s
}

func (d Diagnosis) lookAtKind(h Hold) (s sight) {
	wanted, _ := graph.UnservedKind(h.Error)
	if definition := d.DefinitionOf(wanted.GroupKind()); definition != nil {
		s.note("%s serves the versions %s.", definition, list(crossplane.Versions(definition.Object, "served")))
	}
	for _, k := range d.Kinds {
		if cmp.Or(wanted.Kind, k.Name) == k.Name && firstWord(k.Group) == firstWord(wanted.Group) && len(s.notes) < 3 {
			s.note("This cluster has %s in %s/%s.", k.Name, k.Group, k.Version)
		}
	}
	var providers []*graph.Node
	for _, pkg := range d.All(crossplane.Provider.GroupKind()) {
		if graph.NamedAfter(pkg, wanted.Group) {
			s.note("%s has %s. The namespaced kinds, with .m. in their groups, need a version for Crossplane v2.",
				pkg, pkg.Field("spec", "package"))
			return s
		}
		providers = append(providers, pkg)
	}
	if len(s.notes) == 0 && len(providers) > 0 {
		s.note("No provider is named after that API group. These are installed: %s.", named(providers))
	}
	return s
}

func (d Diagnosis) lookAtPatches(h Hold) (s sight) {
	switch composite := d.compositeOf(h.Node); composite {
	case nil:
	case h.Node:
		s.notes = d.IdlePatches(composite, nil)
	default:
		s.notes = d.IdlePatches(composite, h.Node)
	}
	return s
}

func (d Diagnosis) lookAtConnectionSecret(h Hold) (s sight) {
	secret, writes := graph.ConnectionSecretOf(h.Node)
	if !writes {
		return s
	}
	if found := d.Get(secret); found != nil {
		for _, owner := range found.GetOwnerReferences() {
			s.note("%s belongs to %s %s, with the UID %s. This object has the UID %s.",
				secret, owner.Kind, owner.Name, owner.UID, h.GetUID())
		}
	}
	others := slices.DeleteFunc(slices.Clone(d.Nodes), func(n *graph.Node) bool {
		theirs, _ := graph.ConnectionSecretOf(n)
		return n == h.Node || theirs != secret
	})
	if len(others) > 0 {
		s.says = fmt.Sprintf("It writes its connection details to %s, and so does %s", secret, named(others))
		s.cure = "Give each a name of its own in writeConnectionSecretToRef. In a Composition, derive it from the " +
			"composite's UID. Leave the Secret to its owner."
	}
	return s
}

func (d Diagnosis) lookAtExternalName(h Hold) (s sight) {
	switch name := kube.Annotation(h.Object, crossplane.ExternalName); name {
	case "":
		s.note("It has no annotation %s.", crossplane.ExternalName)
	case h.GetName():
		s.note("Its external name is %q, which is the default: its own name.", name)
	default:
		s.note("Its external name is %q.", name)
	}
	return s
}

func (d Diagnosis) lookAtDrift(h Hold) (s sight) {
	if paths := Differing(h.Node); len(paths) > 0 {
		s.note("%s.", differences(paths))
	}
	return s
}

// lookAtReplacement tells a field that the user has changed from one that the spec has never had.
func (d Diagnosis) lookAtReplacement(h Hold) (s sight) {
	wanted, quoted := h.Known.Values["new"]
	if path := message.SpecPath(h.Known.Values["field"]); quoted && wanted == "" {
		s.says = "The spec has no value for spec.forProvider." + path +
			", the cloud has one, and it cannot be changed in place"
		s.cure = fmt.Sprintf("Set it to %q in %s, as the cloud has it. If the spec has no such field, the provider "+
			"compares it wrongly, so upgrade that.", h.Known.Values["old"], h.Known.Values["manifest"])
	}
	return s
}

// lookAtLateInit finds which of two fields that exclude each other the user has never set.
func (d Diagnosis) lookAtLateInit(h Hold) (s sight) {
	var mine, filled []string
	for _, name := range []string{"field", "other"} {
		field := firstWord(message.SpecPath(h.Known.Values[name]))
		if slices.ContainsFunc(h.AppliedFields(), func(applied string) bool { return strings.HasPrefix(applied, field) }) {
			mine = append(mine, field)
		} else if kube.FieldsAt(h.Object, "spec", "forProvider")[field] != nil {
			filled = append(filled, field)
		}
	}
	if len(mine) != 1 || len(filled) != 1 || mine[0] == "" {
		return s
	}
	s.says = fmt.Sprintf("The provider itself has late-initialized spec.forProvider.%s, which conflicts with your %s",
		filled[0], mine[0])
	s.cure = lateInitCure(h.Node, "spec.forProvider."+filled[0]) + " Nothing is wrong in the cloud."
	return s
}

func (d Diagnosis) lookAtUsers(h Hold) (s sight) {
	if blockers := d.blockers(h); len(blockers) > 0 {
		s.note("These may be in the way: %s.", strings.Join(blockers, "; "))
	}
	return s
}

// usersOf returns the resources whose specs have n's external name or its ARN.
func (d Diagnosis) usersOf(n *graph.Node) (users []*graph.Node) {
	ids := without([]string{kube.Annotation(n.Object, crossplane.ExternalName), n.Field("status", "atProvider", "arn")},
		[]string{""})
	for _, other := range d.Nodes {
		if !other.Managed() || other == n || other.Kind == n.Kind && !n.Deleting() {
			continue
		}
		found := false
		kube.Walk(kube.FieldsAt(other.Object, "spec", "forProvider"), "", func(f kube.Visited) bool {
			value, _ := f.Value.(string)
			found = found || slices.Contains(ids, value)
			return f.Name != "tags"
		})
		if found {
			users = append(users, other)
		}
	}
	return users
}
