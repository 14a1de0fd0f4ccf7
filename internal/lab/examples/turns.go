package examples

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A claim is a name that a resource may take in the cloud, among those of its kind.
type claim struct {
	// service is the API group, and is the same for the two scopes.
	service, kind, name string
}

func (s *Subject) claims() (all []claim) {
	o := s.Resource
	if Manual(o) != "" || crossplane.OnlyObserves(o) {
		return nil
	}
	add := func(name string) {
		if name != "" && !isRandom(name) {
			service := strings.Replace(s.Given.Group, ".m.", ".", 1)
			all = append(all, claim{service: service, kind: o.GetKind(), name: name})
		}
	}
	if name := kube.Annotation(o, crossplane.ExternalName); name != "" {
		add(name)
		add("object " + name)
		return all
	}
	// The runtime takes an object's own name for its external name, unless the kind has another way.
	add("object " + o.GetName())
	parameters := kube.FieldsAt(o, "spec", "forProvider")
	var names []string
	for _, field := range nameFields(o.GetKind(), parameters, s.folder.newProtected(o).schema) {
		name, _ := parameters[field].(string)
		names = append(names, name)
	}
	if len(names) > 0 && !s.isNamedWithinParent() {
		add(strings.Join(names, " "))
	}
	return all
}

// isNamedWithinParent says whether it needs a resource of its own service, as a stage needs its API.
// Two of those collide only if their parents do.
func (s *Subject) isNamedWithinParent() bool {
	return slices.ContainsFunc(s.Needs, func(needed *Subject) bool { return needed.Given.Group == s.Given.Group })
}

// RenameLoneRivals saves a turn where it can. A resource that is alone in its file, and that no other uses, gets
// a suffix on an external name which another of its kind has too. Its own ARNs and paths follow.
func RenameLoneRivals(subjects []*Subject) {
	type identity struct {
		kind schema.GroupKind
		name string
	}
	identityOf := func(s *Subject) identity {
		return identity{s.Resource.GroupVersionKind().GroupKind(), kube.Annotation(s.Resource, crossplane.ExternalName)}
	}
	holders := map[identity]int{}
	isUsed := map[*Subject]bool{}
	for _, s := range subjects {
		if len(s.claims()) > 0 {
			holders[identityOf(s)]++
		}
		for _, needed := range slices.Concat(s.Needs, s.After) {
			isUsed[needed] = true
		}
	}
	files := ByFile(subjects)
	hasNeighbours := func(e *Example) bool { return len(files[e.File]) > 1 }
	for _, s := range slices.Backward(subjects) {
		id := identityOf(s)
		// A name that is spelled in a field too must stay the same as that.
		isChosen := isFixedName(id.name) && !isAssigned(id.name) && !hasValue(s.Resource, id.name)
		isLone := !isUsed[s] && !slices.ContainsFunc(s.Written, hasNeighbours)
		if holders[id] > 1 && isChosen && isLone && len(s.claims()) > 0 {
			holders[id]--
			renameExternal(s.Resource, id.name, withSuffix(id.name, "r"+rand.String(suffixLength-1)))
		}
	}
}

func hasValue(o *kube.Object, value string) bool {
	fields := kube.Leaves(kube.FieldsAt(o, "spec", "forProvider"), "")
	return slices.Contains(slices.Collect(maps.Values(fields)), value)
}

func renameExternal(o *kube.Object, old, name string) {
	annotate(o, crossplane.ExternalName, name)
	mention := regexp.MustCompile(`[:/]` + regexp.QuoteMeta(old) + `($|[/"])`)
	parameters := kube.FieldsAt(o, "spec", "forProvider")
	followBelow(parameters, nil, func(_, _, value string, _ crossplane.Schema) string {
		return mention.ReplaceAllStringFunc(value, func(found string) string { return strings.Replace(found, old, name, 1) })
	})
}

// A turn is some subjects that can be in the cloud together.
type turn struct {
	members map[*Subject]bool
	holders map[claim][]*Subject
}

// Turns returns sets of subjects to play one after another, so that no two files have one thing in the cloud
// at a time. A file is played whole and with all that it needs, so a subject can be in several turns.
func Turns(subjects []*Subject) (all [][]*Subject) {
	files := ByFile(subjects)
	claims := map[*Subject][]claim{}
	for _, s := range subjects {
		if s.Problem == nil && s.Risk == "" {
			claims[s] = s.claims()
		}
	}
	var turns []turn
	for _, s := range subjects {
		for _, e := range s.Written {
			unit := withNeeds(files[e.File], files)
			i := slices.IndexFunc(turns, func(t turn) bool { return t.takes(unit, claims) })
			if i < 0 {
				i = len(turns)
				turns = append(turns, turn{members: map[*Subject]bool{}, holders: map[claim][]*Subject{}})
			}
			turns[i].add(unit, claims)
		}
	}
	for _, t := range turns {
		all = append(all, slices.DeleteFunc(slices.Clone(subjects), func(s *Subject) bool { return !t.members[s] }))
	}
	return all
}

// withNeeds returns some subjects, and the files of those that they need.
func withNeeds(subjects []*Subject, files map[string][]*Subject) map[*Subject]bool {
	unit := map[*Subject]bool{}
	var add func([]*Subject)
	add = func(more []*Subject) {
		for _, s := range more {
			if unit[s] {
				continue
			}
			unit[s] = true
			for _, needed := range slices.Concat(s.Needs, s.After) {
				if !slices.Contains(more, needed) {
					add(files[needed.Written[0].File])
				}
			}
		}
	}
	add(subjects)
	return unit
}

// takes says whether a unit collides with nothing else in the turn. What collides within it cannot be helped.
func (t turn) takes(unit map[*Subject]bool, claims map[*Subject][]claim) bool {
	isOutsider := func(holder *Subject) bool { return !unit[holder] }
	isHeld := func(c claim) bool { return slices.ContainsFunc(t.holders[c], isOutsider) }
	for s := range unit {
		if !t.members[s] && slices.ContainsFunc(claims[s], isHeld) {
			return false
		}
	}
	return true
}

func (t turn) add(unit map[*Subject]bool, claims map[*Subject][]claim) {
	for s := range unit {
		if t.members[s] {
			continue
		}
		t.members[s] = true
		for _, c := range claims[s] {
			t.holders[c] = append(t.holders[c], s)
		}
	}
}
