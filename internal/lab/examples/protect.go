package examples

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Some creates take over a namesake, and look like any other: the provider has no ID to look for, and the
// cloud answers a known name with the thing that has it. So before a run, each name that the provider may not
// look up becomes random, and a resource for which that is no protection is marked as unsafe.

// RiskAdvice says what a user can do about a resource that is unsafe.
const RiskAdvice = "Refer to an example that makes what it changes, or add --adopt on a server that can be thrown away"

// A protected is one managed resource on its way to being safe to create.
type protected struct {
	*kube.Object
	// schema is that of spec.forProvider.
	schema crossplane.Schema
	// names has each name under which the examples know it, and the one that takes its place.
	names map[string]string
	// needs are those that its references lead to, and spelled those that it names in a plain field.
	needs, spelled []*protected
	hasName        bool
	// fromCatalogue says that a field names what the cloud offers, and so cannot be made random.
	fromCatalogue bool
	// unsafe, if set, says why creating it could change something that is there already.
	unsafe string
}

func (f *Folder) newProtected(o *kube.Object) *protected {
	gvk := o.GroupVersionKind()
	schema := crossplane.SchemaOf(f.crds[gvk.GroupKind()], gvk.Version).At("spec.forProvider")
	return &protected{Object: o, schema: schema, names: map[string]string{}}
}

// forgetPast takes out what a manifest has from a life in another cluster, as after kubectl get.
// With that, a provider would take the thing that it finds for one that it has made.
func forgetPast(o *kube.Object) {
	delete(o.Object, "status")
	for _, field := range []string{"uid", "creationTimestamp", "deletionTimestamp", "generation", "managedFields"} {
		unstructured.RemoveNestedField(o.Object, "metadata", field)
	}
	for _, annotation := range []string{crossplane.CreatePending, crossplane.CreateSucceeded, crossplane.CreateFailed} {
		unstructured.RemoveNestedField(o.Object, "metadata", "annotations", annotation)
	}
	if crossplane.HasManagedFinalizer(o) {
		o.SetFinalizers(slices.DeleteFunc(o.GetFinalizers(), crossplane.IsFinalizer))
	}
}

// protectCopies prepares a check's examples. It comes before they are renamed.
func (e *Examples) protectCopies() {
	of := map[*kube.Object]*protected{}
	var all []*protected
	for _, o := range e.Resources() {
		of[o] = e.folder.newProtected(o)
		all = append(all, of[o])
	}
	for _, p := range all {
		for _, needed := range e.needs[p.Object] {
			p.needs = append(p.needs, of[needed])
		}
		if !crossplane.OnlyObserves(p.Object) {
			p.names[p.GetName()] = unique(p.GetName())
			p.randomizeNames(Run)
			p.replaceExternalName()
		}
	}
	protect(all)
	for _, p := range all {
		for _, other := range p.spelled {
			e.needs[p.Object] = append(e.needs[p.Object], other.Object)
		}
		e.unsafe[p.Object] = p.unsafe
	}
}

// Unsafe says why creating a resource could change something that is there already, or returns "".
func (e *Examples) Unsafe(resource *kube.Object) string { return e.unsafe[resource] }

// Protect prepares a survey's subjects. They keep their external names, which the provider does look up.
// It sets Risk on those that must not be created.
func Protect(subjects []*Subject) {
	all := protectSubjects(subjects, func(s *Subject) *kube.Object { return s.Resource })
	for i, s := range subjects {
		s.Risk = all[i].unsafe
		for _, other := range all[i].spelled {
			target := subjects[slices.Index(all, other)]
			// Until the survey has made that one, its name may stand for something that was there before.
			switch {
			case slices.Contains(s.Needs, target):
			case target.leadsTo(s, map[*Subject]bool{}):
				s.Risk = cmp.Or(s.Risk, "it names "+target.Given.String()+", which cannot be made before it")
			default:
				s.Needs = append(s.Needs, target)
			}
		}
	}
}

// SafeAsWritten returns the subjects that Protect would leave as they are.
func SafeAsWritten(subjects []*Subject) (safe []*Subject) {
	all := protectSubjects(subjects, copyOfResource)
	for i, s := range subjects {
		isUnchanged := encode(all[i].Object.Object) == encode(s.Resource.Object)
		if all[i].unsafe == "" && len(all[i].spelled) == 0 && isUnchanged {
			safe = append(safe, s)
		}
	}
	return safe
}

func copyOfResource(s *Subject) *kube.Object {
	return &kube.Object{Object: kube.CopyFields(s.Resource.Object)}
}

func protectSubjects(subjects []*Subject, resourceOf func(*Subject) *kube.Object) (all []*protected) {
	of := map[*Subject]*protected{}
	for _, s := range subjects {
		of[s] = s.folder.newProtected(resourceOf(s))
		all = append(all, of[s])
	}
	for _, s := range subjects {
		p := of[s]
		for _, needed := range s.Needs {
			p.needs = append(p.needs, of[needed])
		}
		if !crossplane.OnlyObserves(p.Object) {
			name := cmp.Or(kube.Annotation(p.Object, crossplane.ExternalName), p.GetName())
			p.names[name] = name
			p.randomizeNames("r" + rand.String(suffixLength-1))
			if renamed := p.names[name]; renamed != name && kube.Annotation(p.Object, crossplane.ExternalName) != "" {
				kube.FieldsAt(p.Object, "metadata", "annotations")[crossplane.ExternalName] = renamed
			}
		}
	}
	protect(all)
	return all
}

func (s *Subject) leadsTo(target *Subject, visited map[*Subject]bool) bool {
	if visited[s] {
		return false
	}
	visited[s] = true
	return s == target || slices.ContainsFunc(slices.Concat(s.Needs, s.After), func(other *Subject) bool {
		return other.leadsTo(target, visited)
	})
}

// protect points each resource at the others' new names, and then finds those that are unsafe.
func protect(all []*protected) {
	byName := map[string][]*protected{}
	for _, p := range all {
		// A name that is not among a survey's subjects has no record.
		p.needs = slices.DeleteFunc(p.needs, func(other *protected) bool { return other == nil })
		for name := range p.names {
			byName[name] = append(byName[name], p)
		}
	}
	for _, p := range all {
		if !crossplane.OnlyObserves(p.Object) {
			p.unresolve()
			p.unsafe = cmp.Or(p.unsafe, p.whyUnsafe(p.followNames(byName)))
		}
	}
}

// randomizeNames gives a suffix to the name in a resource's parameters, and to one that its update sets.
func (p *protected) randomizeNames(suffix string) {
	p.randomize(kube.FieldsAt(p.Object, "spec", "forProvider"), suffix)
	p.randomize(kube.FieldsAt(p.Object, "spec", "initProvider"), suffix)
	update := Update(p.Object)
	before := encode(update)
	p.randomize(update, suffix)
	// The provider looks a manifest's name up before it creates, but an update applies it unseen.
	name := kube.String(&kube.Object{Object: update}, "manifest", "metadata", "name")
	if isFixedName(name) && name != kube.String(p.Object, "spec", "forProvider", "manifest", "metadata", "name") {
		kube.FieldsAt(&kube.Object{Object: update}, "manifest", "metadata")["name"] = withSuffix(name, suffix)
	}
	if after := encode(update); after != before {
		kube.FieldsAt(p.Object, "metadata", "annotations")[UpdateAnnotation] = after
	}
}

func encode(fields map[string]any) string {
	text, _ := json.Marshal(fields) // They were read from YAML.
	return string(text)
}

func (p *protected) randomize(parameters map[string]any, suffix string) {
	renameInBodies(parameters, suffix)
	for field := range parameters {
		p.fromCatalogue = p.fromCatalogue || isCatalogueName(p.GetKind(), field, p.schema)
	}
	for _, field := range nameFields(p.GetKind(), parameters, p.schema) {
		name, _ := parameters[field].(string)
		p.hasName = p.hasName || isRandom(name) || isFixedName(name)
		if !isFixedName(name) {
			continue
		}
		renamed := withSuffix(name, suffix)
		if !fits(renamed, p.schema.At(field)) {
			p.unsafe = "its " + field + " cannot be made random, and its create may take over a namesake"
			continue
		}
		parameters[field] = renamed
		p.names[name] = renamed
	}
}

// replaceExternalName keeps a copy from standing for the thing that its example does.
func (p *protected) replaceExternalName() {
	name := kube.Annotation(p.Object, crossplane.ExternalName)
	annotations := kube.FieldsAt(p.Object, "metadata", "annotations")
	switch {
	case name == "" || isRandom(name):
	case p.names[name] != "": // It is the name of the object, or the one in its parameters.
		annotations[crossplane.ExternalName] = p.names[name]
	case isAssigned(name) || !isFixedName(name):
		delete(annotations, crossplane.ExternalName)
	default:
		p.names[name] = withSuffix(name, Run)
		annotations[crossplane.ExternalName] = p.names[name]
	}
}

// unresolve takes out each value that a reference or a selector is to fill in. The runtime
// keeps such a value, which names what the example's parent stands for, and not its copy.
func (p *protected) unresolve() {
	if len(p.needs) == 0 {
		return
	}
	kube.Walk(p.Object.Object["spec"], "spec", func(f kube.Visited) bool {
		fields, _ := f.Value.(map[string]any)
		name, _ := fields["name"].(string)
		stem, isSelector := strings.CutSuffix(f.Name, "Selector")
		if !isSelector {
			stem = strings.TrimSuffix(strings.TrimSuffix(f.Name, "Refs"), "Ref")
		}
		leadsToExample := slices.ContainsFunc(p.needs, func(other *protected) bool {
			return other.GetName() == name || isSelector && (crossplane.Reference{Field: f.Name}).Hints(other.GetKind()) > 0
		})
		if fields == nil || stem == f.Name || !leadsToExample {
			return true
		}
		for _, ending := range []string{"", "s", "Id", "Ids"} {
			delete(f.Parent, stem+ending)
		}
		return false
	})
}
