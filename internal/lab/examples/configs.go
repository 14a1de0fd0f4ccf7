package examples

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

// givenSecret is the one that each private control plane has, with its own kubeconfig.
var givenSecret = kube.Key{Kind: kube.Secret.Kind, Namespace: crossplane.Namespace, Name: plane.KubeconfigSecret}

// CheckConfigs finds a resource with no config, and a config with no Secret. No provider could connect with those.
func (e *Examples) CheckConfigs() error {
	for _, resource := range e.Resources() {
		given := e.Given(kube.KeyOf(resource))
		example := e.folder.find(given)
		if err := e.folder.checkConfigKind(example); err != nil {
			return fmt.Errorf("%s: %w", example.File, err)
		}
		config := e.ConfigOf(resource)
		if config == nil && len(e.folder.configKinds(given.Group)) > 0 {
			kind := cmp.Or(kube.String(resource, "spec", "providerConfigRef", "kind"), crossplane.ConfigKind)
			name := cmp.Or(kube.String(resource, "spec", "providerConfigRef", "name"), "default")
			return fmt.Errorf("%s: %s uses the %s %q, which is not among the examples: add the file that has it%s",
				example.File, given, kind, WithoutRun(name, Run), e.folder.templateHint(crossplane.ConfigKind))
		}
		if config == nil {
			continue
		}
		if missing, found := missingSecret(config, e.Objects); found {
			return e.folder.lacksSecret(e.folder.find(e.Given(kube.KeyOf(config))), missing)
		}
	}
	return nil
}

// find returns the example that had a key before it was renamed.
func (f *Folder) find(given kube.Key) *Example {
	for _, e := range slices.Backward(f.Examples) {
		if e.given == given {
			return e
		}
	}
	return nil
}

// configKinds returns the provider's kinds of config for the resources of an API group.
func (f *Folder) configKinds(group string) (kinds []string) {
	for kind, crd := range f.crds {
		if crossplane.Serves(kind.Group, group) && crossplane.RoleOfCRD(crd) == crossplane.Config {
			kinds = append(kinds, kind.Kind)
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// checkConfigKind finds a kind of config that the provider does not have. The API server takes any.
func (f *Folder) checkConfigKind(resource *Example) error {
	kind := kube.String(resource.Object, "spec", "providerConfigRef", "kind")
	if kind == "" {
		return nil
	}
	kinds := f.configKinds(resource.given.Group)
	if len(kinds) == 0 || slices.Contains(kinds, kind) {
		return nil
	}
	const path = "spec.providerConfigRef.kind"
	return fmt.Errorf("line %d: %s must be %s, not %q", resource.Line(path), path, strings.Join(kinds, " or "), kind)
}

// missingSecret returns a config's reference to a Secret that none of some objects is, or writes.
func missingSecret(config *kube.Object, objects []*kube.Object) (missing crossplane.Reference, found bool) {
	for _, r := range crossplane.References(config) {
		if r.Kind != kube.Secret.Kind || isSwitchedOff(config, r) {
			continue
		}
		wanted := secretName{name: r.Name, namespace: r.Namespace}
		provides := func(o *kube.Object) bool {
			return wanted.names(kube.KeyOf(o)) || wanted.names(crossplane.ConnectionSecret(o))
		}
		if !wanted.names(givenSecret) && !slices.ContainsFunc(objects, provides) {
			return r, true
		}
	}
	return missing, false
}

// isSwitchedOff says whether a reference stands beside a source that reads no Secret, such as None.
func isSwitchedOff(config *kube.Object, r crossplane.Reference) bool {
	fields := kube.Leaves(config.Object["spec"], "spec")
	parent := r.Path[:strings.LastIndex(r.Path, ".")]
	source := fields[parent+".source"]
	return source != "" && !strings.Contains(source, kube.Secret.Kind)
}

func (f *Folder) lacksSecret(config *Example, r crossplane.Reference) error {
	return fmt.Errorf("%s: line %d: %s needs the Secret %q, which is not among the examples: add the file that has it%s",
		config.File, config.Line(r.Path), config.given, r.Name, f.templateHint(kube.Secret.Kind))
}

// templateHint names the templates that have a kind, as the end of an error.
func (f *Folder) templateHint(kind string) string {
	templates := f.listing.templatesWith(kind)
	if len(templates) == 0 {
		return ""
	}
	return fmt.Sprintf(". A %s is in %s, which is not read: fill it in, and save it with a name that ends in .yaml",
		kind, strings.Join(templates, " and "))
}

// checkOneConfig wants a survey's examples to agree on a config for each API group.
func (f *Folder) checkOneConfig() error {
	firstOf := map[string]*Example{}
	for _, e := range f.Examples {
		if f.RoleOf(e.Object) != crossplane.Config {
			continue
		}
		first := cmp.Or(firstOf[e.given.Group], e)
		firstOf[e.given.Group] = first
		if !equality.Semantic.DeepEqual(first.Object.Object["spec"], e.Object.Object["spec"]) {
			return fmt.Errorf("the configs in %s and %s differ: give the one to use, with its Secrets, in --config",
				first.File, e.File)
		}
	}
	if len(firstOf) == 0 {
		return errors.New("the examples have no config: give one, with its Secrets, in --config" +
			f.templateHint(crossplane.ConfigKind))
	}
	return nil
}

// configFor returns the config that a survey uses for the resources of an API group, or nil.
func (f *Folder) configFor(group string) *Example {
	for _, e := range f.Examples {
		if f.RoleOf(e.Object) == crossplane.Config && crossplane.Serves(e.given.Group, group) {
			return e
		}
	}
	return nil
}

// checkSecrets wants the Secrets of each config that a survey uses to be among some objects.
func (f *Folder) checkSecrets(subjects []*Subject, objects []*kube.Object) error {
	checked := map[*Example]bool{}
	for _, s := range subjects {
		config := f.configFor(s.Given.Group)
		if config == nil || checked[config] {
			continue
		}
		checked[config] = true
		if missing, found := missingSecret(config.Object, objects); found {
			return f.lacksSecret(config, missing)
		}
	}
	return nil
}

// addConfig points a subject at its own copy of a config, which has its own copies of its Secrets.
func (s *Subject) addConfig(configs *Folder) error {
	if configs == NoConfigs {
		return nil
	}
	given := configs.configFor(s.Given.Group)
	if given == nil {
		return fmt.Errorf("no config serves the API group %s: add one to the file of --config", s.Given.Group)
	}
	config := &kube.Object{Object: kube.CopyFields(given.Object.Object)}
	// A namespaced config goes where its resource is, and so do the Secrets beside it.
	moved := func(namespace string) string {
		if namespace != "" && namespace == given.GetNamespace() {
			return s.Resource.GetNamespace()
		}
		return namespace
	}
	for _, place := range secretNames(config) {
		i := slices.IndexFunc(configs.Examples, func(e *Example) bool { return place.names(e.given) })
		if i >= 0 {
			original := configs.Examples[i]
			secret := s.addCopy(original.Object, moved(original.GetNamespace()))
			place.set(secret.GetNamespace(), secret.GetName())
		}
	}
	config = s.addCopy(config, moved(config.GetNamespace()))
	crossplane.NameConfig(s.Resource, config.GetKind(), config.GetName())
	return given.Problem
}
