package examples

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// MostSubjects is how many resources a survey takes.
const MostSubjects = 5000

// A Subject is one resource of a survey.
type Subject struct {
	// Written has each place where the examples have this very manifest. Given is its key there.
	Written []*Example
	Given   kube.Key
	// Resource has the example's name, unless another has taken that.
	Resource *kube.Object
	// Examples has it, with copies of its config and its Secrets that only its run has.
	*Examples
	// Needs are those that it refers to. After are those whose names it merely spells.
	Needs, After []*Subject
	// Problem, if set, says why it cannot be played, and Risk why it must not be.
	Problem error
	Risk    string
}

// Subjects returns each managed resource, and the namespaces, Secrets and ConfigMaps that they share.
// Each resource is pointed at a config of configs, or else of the examples' own.
func (f *Folder) Subjects(configs *Folder) (subjects []*Subject, shared []*kube.Object, err error) {
	of := map[*Example]*Subject{}
	for _, e := range f.Examples {
		_, looksManaged := kube.Field(e.Object, "spec", "forProvider")
		if f.RoleOf(e.Object) != crossplane.Managed && !looksManaged {
			continue
		}
		key := kube.KeyOf(e.Object)
		key.Name = scenario.Unmask(key.Name)
		i := slices.IndexFunc(subjects, func(s *Subject) bool {
			return s.Given == key && equality.Semantic.DeepEqual(s.Written[0].Object, e.Object)
		})
		if i < 0 {
			i, subjects = len(subjects), append(subjects, &Subject{Given: key, Problem: e.Problem})
		}
		if subjects[i].Written, of[e] = append(subjects[i].Written, e), subjects[i]; len(subjects) > MostSubjects {
			return nil, nil, fmt.Errorf("a survey takes at most %d managed resources: give it some of the folders", MostSubjects)
		}
	}
	if !slices.ContainsFunc(subjects, func(s *Subject) bool {
		return f.RoleOf(s.Written[0].Object) == crossplane.Managed
	}) {
		return nil, nil, errNoResource
	}
	if configs == nil {
		if configs, err = f, f.checkConfigs(); err != nil {
			return nil, nil, err
		}
	}
	nameApart(subjects)
	for i, s := range subjects {
		s.Examples = &Examples{folder: f, given: map[kube.Key]kube.Key{kube.KeyOf(s.Resource): s.Given}}
		f.link(s, fmt.Sprint(names.Prefix, "for-", i), of)
		s.Problem = cmp.Or(s.Problem, s.addConfig(configs))
		s.Objects = append(s.Objects, s.Resource)
	}
	f.order(subjects)
	return subjects, f.shared(subjects, configs), nil
}

func (f *Folder) checkConfigs() error {
	first := map[string]*Example{}
	for _, e := range f.Examples {
		if group := e.GroupVersionKind().Group; f.RoleOf(e.Object) == crossplane.Config {
			first[group] = cmp.Or(first[group], e)
			if !equality.Semantic.DeepEqual(first[group].Object.Object["spec"], e.Object.Object["spec"]) {
				return fmt.Errorf("the configs in %s and %s differ: give the one to use, with its Secrets, in --config",
					first[group].File, e.File)
			}
		}
	}
	if len(first) == 0 {
		return errors.New("the examples have no config: give one, with its Secrets, in --config")
	}
	return nil
}

// nameApart gives each subject its resource, with a number after a name that is taken.
func nameApart(subjects []*Subject) {
	taken := map[kube.Key]bool{}
	for _, s := range subjects {
		taken[s.Given] = false
	}
	free := func(key kube.Key) string {
		for i, name := 2, key.Name; ; i++ {
			if used, written := taken[key]; !used && (!written || key.Name == name) {
				taken[key] = true
				return key.Name
			}
			key.Name = fmt.Sprint(name, "-", i)
		}
	}
	for _, s := range subjects {
		s.Resource = &kube.Object{Object: kube.MapStrings(s.Written[0].Object.Object, func(_ []string, text string) string {
			return randomPlaceholder.ReplaceAllStringFunc(text, func(string) string { return "op-" + rand.String(8) })
		})}
		s.Resource.SetName(free(kube.KeyOf(s.Resource)))
		s.Resource.SetOwnerReferences(nil)
		if secret := crossplane.ConnectionSecret(s.Resource); secret.Name != "" {
			kube.FieldsAt(s.Resource, "spec", "writeConnectionSecretToRef")["name"] = free(secret)
		}
	}
}

var randomPlaceholder = regexp.MustCompile(regexp.QuoteMeta(scenario.Mask("${Rand.RFC1123Subdomain}")))

// link points a subject's references at their targets. A selector gets a label that only those have.
func (f *Folder) link(s *Subject, label string, of map[*Example]*Subject) {
	needs, missing := f.resolve(s.Written[0], f.Examples)
	if len(missing) > 0 {
		s.Problem = cmp.Or(s.Problem, s.Written[0].lacks(missing[0]))
	}
	references := crossplane.References(s.Resource)
	for _, n := range needs {
		own := references[slices.IndexFunc(references, func(r crossplane.Reference) bool { return r.Path == n.Path })]
		for _, e := range n.targets {
			switch target := of[e]; {
			case target == nil && e.GroupVersionKind() == kube.Secret:
				own.Fields["name"] = s.addCopy(e.Object, e.GetNamespace()).GetName()
			case target == nil || target == s:
			case n.Labels == nil:
				own.Fields["name"], s.Needs = target.Resource.GetName(), append(s.Needs, target)
			default:
				s.Needs = append(s.Needs, target)
				// Both are objects, since they have been read as such.
				_ = unstructured.SetNestedField(own.Fields, "true", "matchLabels", label)
				_ = unstructured.SetNestedField(target.Resource.Object, "true", "metadata", "labels", label)
			}
		}
	}
}

// addCopy adds a copy of an object that only the subject's run has, unless it has that already.
func (s *Subject) addCopy(o *kube.Object, namespace string) *kube.Object {
	own := &kube.Object{Object: kube.CopyFields(o.Object)}
	own.SetName(unique(o.GetName()))
	own.SetNamespace(namespace)
	if !slices.ContainsFunc(s.Objects, func(other *kube.Object) bool { return kube.KeyOf(other) == kube.KeyOf(own) }) {
		s.Objects = append(s.Objects, own)
	}
	return own
}

func (s *Subject) addConfig(configs *Folder) error {
	group := s.Resource.GroupVersionKind().Group
	i := slices.IndexFunc(configs.Examples, func(e *Example) bool {
		return configs.RoleOf(e.Object) == crossplane.Config && crossplane.Serves(e.GroupVersionKind().Group, group)
	})
	if i < 0 {
		return fmt.Errorf("no config serves the API group %s: add one to the file of --config", group)
	}
	given := configs.Examples[i]
	config := &kube.Object{Object: kube.CopyFields(given.Object.Object)}
	// A namespaced config goes where its resource is, and so do the Secrets beside it.
	moved := func(namespace string) string {
		if namespace != "" && namespace == given.GetNamespace() {
			return s.Resource.GetNamespace()
		}
		return namespace
	}
	for _, r := range crossplane.References(config) {
		if j := slices.IndexFunc(configs.Examples, func(e *Example) bool {
			return r.Kind == kube.Secret.Kind && r.Selects(e.Object)
		}); j >= 0 {
			secret := s.addCopy(configs.Examples[j].Object, moved(r.Namespace))
			if r.Fields["name"] = secret.GetName(); r.Fields["namespace"] != nil {
				r.Fields["namespace"] = secret.GetNamespace()
			}
		}
	}
	crossplane.NameConfig(s.Resource, config.GetKind(), s.addCopy(config, moved(config.GetNamespace())).GetName())
	return given.Problem
}

// order finds the resources that each one names with no reference, and takes out what would close a circle.
func (f *Folder) order(subjects []*Subject) {
	byName, bySecret := map[string][]*Subject{}, map[kube.Key]*Subject{}
	for _, s := range subjects {
		name := cmp.Or(kube.Annotation(s.Resource, crossplane.ExternalName), s.Resource.GetName())
		byName[name], bySecret[crossplane.ConnectionSecret(s.Resource)] = append(byName[name], s), s
	}
	for _, s := range subjects {
		for _, r := range crossplane.References(s.Resource) {
			if writer := bySecret[kube.Key{Kind: r.Kind, Namespace: r.Namespace, Name: r.Name}]; writer != nil {
				s.Needs = append(s.Needs, writer)
			}
		}
		kube.Walk(kube.FieldsAt(s.Resource, "spec", "forProvider"), "", func(field kube.Visited) bool {
			name, _ := field.Value.(string)
			for _, other := range byName[name] {
				if (crossplane.Reference{Field: field.Name}).Hints(other.Given.Kind) > 0 {
					s.After = append(s.After, other)
				}
			}
			return true
		})
	}
	const open, closed = 1, 2
	state := map[*Subject]int{}
	var closesCircle func(s *Subject) bool
	closesCircle = func(s *Subject) bool {
		if state[s] == 0 {
			state[s] = open
			s.Needs, s.After = slices.DeleteFunc(s.Needs, closesCircle), slices.DeleteFunc(s.After, closesCircle)
			state[s] = closed
		}
		return state[s] == open
	}
	for _, s := range subjects {
		closesCircle(s)
	}
}

func (f *Folder) shared(subjects []*Subject, configs *Folder) (all []*kube.Object) {
	objects := slices.DeleteFunc(slices.Concat(configs.Objects(), f.Objects()), func(o *kube.Object) bool {
		return o.GroupVersionKind() != kube.Secret && o.GroupVersionKind() != kube.ConfigMap
	})
	namespaces := map[string]bool{}
	for _, s := range subjects {
		namespaces[s.Resource.GetNamespace()], namespaces[crossplane.ConnectionSecret(s.Resource).Namespace] = true, true
	}
	for _, o := range slices.Concat(objects, f.Objects()) {
		if namespaces[o.GetNamespace()] = true; o.GroupVersionKind() == kube.Namespace {
			namespaces[o.GetName()] = true
		}
	}
	delete(namespaces, "")
	for _, name := range slices.Sorted(maps.Keys(namespaces)) {
		all = append(all, kube.Named(kube.Namespace, "", name))
	}
	// Files often have one name for different data, and each may need its own keys.
	for _, o := range objects {
		i := slices.IndexFunc(all, func(other *kube.Object) bool { return kube.KeyOf(other) == kube.KeyOf(o) })
		if i < 0 {
			all = append(all, &kube.Object{Object: kube.CopyFields(o.Object)})
		} else if data := kube.FieldsAt(all[i], "data"); data != nil {
			for key, value := range kube.FieldsAt(o, "data") {
				data[key] = cmp.Or(data[key], value)
			}
		}
	}
	return all
}

// Only returns the subjects with a name, given as KIND/NAME, and those that they need.
func Only(subjects []*Subject, wanted []string) ([]*Subject, error) {
	kept := map[*Subject]bool{}
	var keep func(*Subject)
	keep = func(s *Subject) {
		kept[s] = true
		for _, other := range slices.Concat(s.Needs, s.After) {
			keep(other)
		}
	}
	for _, name := range wanted {
		matching := slices.DeleteFunc(slices.Clone(subjects), func(s *Subject) bool {
			return !slices.ContainsFunc(s.Written, func(e *Example) bool {
				return strings.HasSuffix(":"+strings.ToLower(s.NameIn(e.File)), ":"+strings.ToLower(name))
			})
		})
		if len(matching) == 0 {
			return nil, fmt.Errorf("no example is %q: --resource takes KIND/NAME or FILE:KIND/NAME", name)
		}
		for _, s := range matching {
			keep(s)
		}
	}
	return slices.DeleteFunc(subjects, func(s *Subject) bool { return len(wanted) > 0 && !kept[s] }), nil
}

// NameIn returns the name by which Only picks the subject, as one file has it.
func (s *Subject) NameIn(file string) string { return file + ":" + s.Given.Kind + "/" + s.Given.Name }
