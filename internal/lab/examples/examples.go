// Package examples reads a provider's own manifests, with uptest's annotations and the
// references between them. For a check it renames them, so that any number of copies can exist
// at once. For a survey it takes each resource by itself.
package examples

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

const mostResources = 20

// Examples are what one run makes.
type Examples struct {
	// Objects are in the order in which to create them.
	Objects []*kube.Object
	// Skipped says why some resources are not among them, by their keys in the user's files.
	Skipped map[kube.Key]string

	folder *Folder
	// given has each resource's key as its example has it, and needs the resources that each refers to.
	given map[kube.Key]kube.Key
	needs map[*kube.Object][]*kube.Object
	// unsafe says why creating a resource could change something that is there already.
	unsafe map[*kube.Object]string
}

// Copies returns a folder's examples, renamed. It refuses what it can tell would not work.
// With adopt, a copy may stand for an external resource that is there already.
func (f *Folder) Copies(adopt bool) (*Examples, error) {
	all := lastOfEach(f.Examples)
	e := &Examples{
		Skipped: map[kube.Key]string{},
		folder:  f,
		given:   map[kube.Key]kube.Key{},
		needs:   map[*kube.Object][]*kube.Object{},
		unsafe:  map[*kube.Object]string{},
	}
	for _, example := range all {
		e.Objects = append(e.Objects, example.Object)
	}
	if n := len(e.Resources()); n > mostResources {
		return nil, fmt.Errorf("the manifests hold %d managed resources, and one check takes at most %d: "+
			"check them in groups, or try each once, with no fault, with `repro survey`", n, mostResources)
	}
	if len(f.Broken) > 0 {
		return nil, fmt.Errorf("%s: %w", f.Broken[0].File, f.Broken[0].Err)
	}
	problems := e.link(all)
	e = e.withoutManual()
	var errs []error
	for _, o := range e.Objects {
		errs = append(errs, problems[o]...)
	}
	switch {
	case len(errs) > 0:
		return nil, errors.Join(errs...)
	case len(e.Resources()) == 0 && len(e.Skipped) > 0:
		first := e.SkippedKeys()[0]
		return nil, fmt.Errorf("each resource is skipped, so there is nothing to check. %s: %s", first, e.Skipped[first])
	case len(e.Resources()) == 0:
		return nil, errNoResource
	}
	if !adopt {
		e.protectCopies()
	}
	e.rename()
	return e, nil
}

// lastOfEach keeps one example for each key. Files often repeat a config or a Secret, and as with
// kubectl apply the last one counts.
func lastOfEach(examples []*Example) (kept []*Example) {
	last := map[kube.Key]*Example{}
	for _, e := range examples {
		last[e.given] = e
	}
	for _, e := range examples {
		if last[e.given] == e {
			kept = append(kept, e)
		}
	}
	return kept
}

// withoutManual skips each resource that needs a person, and those that need it.
func (e *Examples) withoutManual() *Examples {
	for _, o := range e.Resources() {
		why := Manual(o)
		if why == "" {
			continue
		}
		rest := e.Without(o)
		for _, other := range e.Resources() {
			if !slices.Contains(rest.Objects, other) {
				e.Skipped[kube.KeyOf(other)] = cmp.Or(Manual(other), "it needs "+kube.KeyOf(o).String()+", and "+why)
			}
		}
		e = rest
	}
	return e
}

// SkippedKeys returns those of Skipped, in order.
func (e *Examples) SkippedKeys() []kube.Key {
	return slices.SortedFunc(maps.Keys(e.Skipped), func(a, b kube.Key) int { return cmp.Compare(a.String(), b.String()) })
}

var errNoResource = errors.New("the manifests hold no managed resource of this provider's: " +
	"give one of its examples, and name the provider with --provider")

// link notes what each resource needs, and returns what is wrong with each example.
func (e *Examples) link(all []*Example) map[*kube.Object][]error {
	problems := map[*kube.Object][]error{}
	among := newTargets(all)
	for _, user := range all {
		o := user.Object
		if user.Problem != nil {
			problems[o] = append(problems[o], fmt.Errorf("%s: %w", user.File, user.Problem))
		}
		if e.RoleOf(o) != crossplane.Managed {
			continue
		}
		needs, missing := e.folder.resolve(user, among)
		for _, r := range missing {
			problems[o] = append(problems[o], fmt.Errorf("%s: %w: add the file that has it", user.File, user.lacks(r)))
		}
		for _, n := range needs {
			for _, target := range n.targets {
				e.needs[o] = append(e.needs[o], target.Object)
			}
		}
		e.needs[o] = append(e.needs[o], writersOf(o, e.Resources())...)
	}
	return problems
}

// Without returns the examples without some resources, and without those that need them.
func (e *Examples) Without(resources ...*kube.Object) *Examples {
	rest := *e
	rest.Objects = slices.DeleteFunc(slices.Clone(e.Objects),
		func(o *kube.Object) bool { return slices.Contains(resources, o) })
	users := slices.DeleteFunc(rest.Resources(), func(o *kube.Object) bool {
		return !slices.ContainsFunc(e.needs[o], func(needed *kube.Object) bool { return slices.Contains(resources, needed) })
	})
	if len(users) == 0 {
		return &rest
	}
	return rest.Without(users...)
}

// Parts returns the examples in groups that have no reference between them. Each has all the configs and Secrets.
func (e *Examples) Parts() (parts []*Examples) {
	for left := e.Resources(); len(left) > 0; {
		group := left[:1:1]
		for i := 0; i < len(group); i++ {
			for _, o := range left {
				isLinked := slices.Contains(e.needs[o], group[i]) || slices.Contains(e.needs[group[i]], o)
				if isLinked && !slices.Contains(group, o) {
					group = append(group, o)
				}
			}
		}
		inGroup := func(o *kube.Object) bool { return slices.Contains(group, o) }
		parts = append(parts, e.Without(slices.DeleteFunc(e.Resources(), inGroup)...))
		left = slices.DeleteFunc(slices.Clone(left), inGroup)
	}
	return parts
}

// RoleOf returns what an object's kind is to the provider.
func (e *Examples) RoleOf(o *kube.Object) crossplane.Role { return e.folder.RoleOf(o) }

// WithRole returns the objects that have a role.
func (e *Examples) WithRole(role crossplane.Role) []*kube.Object {
	return slices.DeleteFunc(slices.Clone(e.Objects), func(o *kube.Object) bool { return e.RoleOf(o) != role })
}

// Resources returns the managed resources.
func (e *Examples) Resources() []*kube.Object { return e.WithRole(crossplane.Managed) }

// Given returns the key that an object has in the user's files.
func (e *Examples) Given(renamed kube.Key) kube.Key { return cmp.Or(e.given[renamed], renamed) }

// ConfigOf returns the config that a resource names, if it is among the examples.
func (e *Examples) ConfigOf(resource *kube.Object) *kube.Object {
	for _, o := range e.WithRole(crossplane.Config) {
		if crossplane.UsesConfig(resource, o) {
			return o
		}
	}
	return nil
}
