package examples

import (
	"cmp"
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
	subjects, subjectOf, err := f.distinctResources()
	if err != nil {
		return nil, nil, err
	}
	if configs == nil {
		if err := f.checkOneConfig(); err != nil {
			return nil, nil, err
		}
		configs = f
	}
	if err := configs.checkSecrets(subjects, slices.Concat(configs.Objects(), f.Objects())); err != nil {
		return nil, nil, err
	}
	nameApart(subjects)
	among := newTargets(f.Examples)
	for i, s := range subjects {
		s.Examples = &Examples{folder: f, given: map[kube.Key]kube.Key{kube.KeyOf(s.Resource): s.Given}}
		f.link(s, fmt.Sprint(names.Prefix, "for-", i), among, subjectOf)
		configErr := s.addConfig(configs)
		s.Problem = cmp.Or(s.Problem, f.checkConfigKind(s.Written[0]), configErr)
		s.Objects = append(s.Objects, s.Resource)
	}
	addUnstatedNeeds(subjects)
	breakCircles(subjects)
	return subjects, f.shared(subjects, configs), nil
}

// distinctResources returns a subject for each managed resource, however often it is written.
func (f *Folder) distinctResources() (subjects []*Subject, subjectOf map[*Example]*Subject, err error) {
	subjectOf = map[*Example]*Subject{}
	anyIsManaged := false
	for _, e := range f.Examples {
		isManaged := f.RoleOf(e.Object) == crossplane.Managed
		_, looksManaged := kube.Field(e.Object, "spec", "forProvider")
		if !isManaged && !looksManaged {
			continue
		}
		anyIsManaged = anyIsManaged || isManaged
		key := e.given
		key.Name = scenario.Unmask(key.Name)
		i := slices.IndexFunc(subjects, func(s *Subject) bool {
			return s.Given == key && equality.Semantic.DeepEqual(s.Written[0].Object, e.Object)
		})
		if i < 0 {
			i = len(subjects)
			subjects = append(subjects, &Subject{Given: key, Problem: e.Problem})
		}
		if len(subjects) > MostSubjects {
			return nil, nil, fmt.Errorf("a survey takes at most %d managed resources: give it some of the folders", MostSubjects)
		}
		subjects[i].Written = append(subjects[i].Written, e)
		subjectOf[e] = subjects[i]
	}
	if !anyIsManaged {
		return nil, nil, errNoResource
	}
	return subjects, subjectOf, nil
}

// nameApart gives each subject its resource, with a number after a name that is taken. Those that only
// observe pick first, since the name can be all that says what to observe.
func nameApart(subjects []*Subject) {
	written := map[kube.Key]bool{}
	for _, s := range subjects {
		written[s.Given] = true
	}
	taken := map[kube.Key]bool{}
	take := func(wanted kube.Key) string {
		key := wanted
		// A numbered name must not be one that a later example has.
		for n := 2; taken[key] || key != wanted && written[key]; n++ {
			key.Name = fmt.Sprint(wanted.Name, "-", n)
		}
		taken[key] = true
		return key.Name
	}
	var observers, others []*Subject
	for _, s := range subjects {
		if crossplane.OnlyObserves(s.Written[0].Object) {
			observers = append(observers, s)
		} else {
			others = append(others, s)
		}
	}
	for _, s := range slices.Concat(observers, others) {
		s.Resource = &kube.Object{Object: kube.MapStrings(s.Written[0].Object.Object, fillRandom)}
		s.Resource.SetName(take(kube.KeyOf(s.Resource)))
		s.Resource.SetOwnerReferences(nil)
		if secret := crossplane.ConnectionSecret(s.Resource); secret.Name != "" {
			kube.FieldsAt(s.Resource, "spec", "writeConnectionSecretToRef")["name"] = take(secret)
		}
	}
}

// HasLostName says whether another example has taken its name, which the provider may use in the cloud too.
func (s *Subject) HasLostName() bool {
	written := s.Written[0].Object
	isRenamed := s.Resource.GetName() != written.GetName() && !isRandom(written.GetName())
	return isRenamed && kube.Annotation(written, crossplane.ExternalName) == ""
}

func fillRandom(_ []string, text string) string {
	return randomPlaceholder.ReplaceAllStringFunc(text, func(string) string { return "op-" + rand.String(8) })
}

var randomPlaceholder = regexp.MustCompile(regexp.QuoteMeta(scenario.Mask("${Rand.RFC1123Subdomain}")))

// link points a subject's references at their targets. A selector gets a label that only those have.
func (f *Folder) link(s *Subject, label string, among *targets, subjectOf map[*Example]*Subject) {
	needs, missing := f.resolve(s.Written[0], among)
	if len(missing) > 0 {
		s.Problem = cmp.Or(s.Problem, s.Written[0].lacks(missing[0]))
	}
	references := crossplane.References(s.Resource)
	for _, n := range needs {
		own := references[slices.IndexFunc(references, func(r crossplane.Reference) bool { return r.Path == n.Path })]
		for _, e := range n.targets {
			target := subjectOf[e]
			switch {
			case target == nil && e.GroupVersionKind() == kube.Secret:
				secret := s.addCopy(e.Object, e.GetNamespace())
				own.Fields["name"] = secret.GetName()
			case target == nil || target == s:
			case n.Labels == nil:
				s.Needs = append(s.Needs, target)
				own.Fields["name"] = target.Resource.GetName()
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

// addUnstatedNeeds finds the resources that each one needs with no reference to them: those whose
// connection Secret it reads, and those whose names it spells.
func addUnstatedNeeds(subjects []*Subject) {
	byName := map[string][]*Subject{}
	bySecretName := map[string][]*Subject{}
	for _, s := range subjects {
		name := cmp.Or(kube.Annotation(s.Resource, crossplane.ExternalName), s.Resource.GetName())
		byName[name] = append(byName[name], s)
		if secret := crossplane.ConnectionSecret(s.Resource).Name; secret != "" {
			bySecretName[secret] = append(bySecretName[secret], s)
		}
	}
	for _, s := range subjects {
		for _, place := range secretNames(s.Resource) {
			for _, writer := range bySecretName[place.name] {
				if place.names(crossplane.ConnectionSecret(writer.Resource)) {
					s.Needs = append(s.Needs, writer)
				}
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
}

// breakCircles takes out each need that would make a resource wait for itself.
func breakCircles(subjects []*Subject) {
	visited := map[*Subject]bool{}
	onPath := map[*Subject]bool{}
	isOnPath := func(s *Subject) bool { return onPath[s] }
	var visit func(*Subject)
	visit = func(s *Subject) {
		if visited[s] {
			return
		}
		visited[s] = true
		onPath[s] = true
		s.Needs = slices.DeleteFunc(s.Needs, isOnPath)
		s.After = slices.DeleteFunc(s.After, isOnPath)
		for _, other := range slices.Concat(s.Needs, s.After) {
			visit(other)
		}
		onPath[s] = false
	}
	for _, s := range subjects {
		visit(s)
	}
}

// shared returns the namespaces, Secrets and ConfigMaps that a survey makes before its first run.
func (f *Folder) shared(subjects []*Subject, configs *Folder) (all []*kube.Object) {
	objects := slices.DeleteFunc(slices.Concat(configs.Objects(), f.Objects()), func(o *kube.Object) bool {
		return o.GroupVersionKind() != kube.Secret && o.GroupVersionKind() != kube.ConfigMap
	})
	namespaces := map[string]bool{}
	for _, s := range subjects {
		namespaces[s.Resource.GetNamespace()] = true
		namespaces[crossplane.ConnectionSecret(s.Resource).Namespace] = true
	}
	for _, o := range slices.Concat(objects, f.Objects()) {
		namespaces[o.GetNamespace()] = true
		if o.GroupVersionKind() == kube.Namespace {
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

// Only returns the subjects with a name, given as KIND/NAME, and those that they need. With no name it returns all.
func Only(subjects []*Subject, wanted []string) ([]*Subject, error) {
	if len(wanted) == 0 {
		return subjects, nil
	}
	kept := map[*Subject]bool{}
	var keep func(*Subject)
	keep = func(s *Subject) {
		if kept[s] {
			return
		}
		kept[s] = true
		for _, other := range slices.Concat(s.Needs, s.After) {
			keep(other)
		}
	}
	for _, name := range wanted {
		found := false
		for _, s := range subjects {
			if s.isCalled(name) {
				found = true
				keep(s)
			}
		}
		if !found {
			return nil, fmt.Errorf("no example is %q: --resource takes KIND/NAME or FILE:KIND/NAME", name)
		}
	}
	return slices.DeleteFunc(subjects, func(s *Subject) bool { return !kept[s] }), nil
}

func (s *Subject) isCalled(name string) bool {
	return slices.ContainsFunc(s.Written, func(e *Example) bool {
		return strings.HasSuffix(":"+strings.ToLower(s.NameIn(e.File)), ":"+strings.ToLower(name))
	})
}

// NameIn returns the name by which Only picks the subject, as one file has it.
func (s *Subject) NameIn(file string) string { return file + ":" + s.Given.Kind + "/" + s.Given.Name }
