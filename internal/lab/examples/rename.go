package examples

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// Run stands for the run's name, until a plan is written as a file.
var Run = scenario.Mask(scenario.RunPlaceholder)

// A renaming gives each example a name, and a namespace, that only one run has.
type renaming struct {
	namespaces map[string]string
	// objects are the examples as they were, and their connection Secrets.
	objects []kube.Key
}

func (e *Examples) rename() {
	r := renaming{namespaces: map[string]string{}}
	for _, o := range e.Objects {
		r.objects = append(r.objects, kube.KeyOf(o), crossplane.ConnectionSecret(o))
	}
	made := e.makeNamespaces(r.namespaces)
	for _, o := range e.Objects {
		if o.GroupVersionKind() == kube.Namespace {
			continue
		}
		if _, set := kube.Field(o, "spec", "providerConfigRef"); !set && e.RoleOf(o) == crossplane.Managed {
			// This is the default of Crossplane's API, which must now be spelled out.
			crossplane.NameConfig(o, crossplane.ClusterConfigKind, "default")
		}
		r.followSecrets(o)
		r.follow(o.Object["spec"], "spec", o.GetNamespace())
		given := kube.KeyOf(o)
		o.SetName(unique(o.GetName()))
		o.SetNamespace(r.namespace(o.GetNamespace()))
		o.SetOwnerReferences(nil)
		e.given[kube.KeyOf(o)] = given
		made = append(made, o)
	}
	// A resource whose config or Secret comes later would sit out a backoff.
	slices.SortStableFunc(made, func(a, b *kube.Object) int {
		return creationOrder(e.RoleOf(a)) - creationOrder(e.RoleOf(b))
	})
	e.Objects = made
}

// makeNamespaces returns the run's own namespaces, and notes in renamed which of the examples' each replaces.
// That of the first resource has the run's name.
func (e *Examples) makeNamespaces(renamed map[string]string) (made []*kube.Object) {
	byName := map[string]*kube.Object{}
	for _, o := range slices.Concat(e.Resources(), e.Objects) {
		name := o.GetNamespace()
		isNamespace := o.GroupVersionKind() == kube.Namespace
		if isNamespace {
			name = o.GetName()
		}
		// Credentials stay where a cluster keeps them, out of the way of a namespace's deletion.
		stays := name == crossplane.Namespace && e.RoleOf(o) != crossplane.Managed
		if byName[name] == nil && name != "" && !stays {
			renamed[name] = unique(name)
			if len(made) == 0 {
				renamed[name] = Run
			}
			byName[name] = kube.Named(kube.Namespace, "", renamed[name])
			made = append(made, byName[name])
		}
		if isNamespace && byName[name] != nil {
			byName[name].SetLabels(o.GetLabels())
		}
	}
	return made
}

func creationOrder(role crossplane.Role) int {
	switch role {
	case crossplane.Config:
		return 1
	case crossplane.Managed:
		return 2
	}
	return 0
}

// unique adds the run's name. Clouds limit the lengths of names and their characters, so it adds
// a dash only to a name that has one, keeps an ending such as .fifo, and makes no name longer
// than 32 characters, or than it was.
func unique(name string) string {
	// Each ${Rand.…} gets a value of its own, so two mentions of such a name would not agree.
	name = strings.ReplaceAll(name, scenario.Mask("${Rand.RFC1123Subdomain}"), "random")
	const runLength, checksumLength = 8, 4
	ending := path.Ext(name)
	dash := ""
	if strings.Contains(name, "-") {
		dash = "-"
	}
	stem := strings.TrimSuffix(name, ending)
	room := max(32, min(len(name), 56)) - len(ending+dash) - runLength
	if len(stem) > max(room, checksumLength) {
		// The checksum keeps apart two names that start alike.
		stem = fmt.Sprintf("%s%04x", stem[:max(room-checksumLength, 0)], crc32.ChecksumIEEE([]byte(name))&0xffff)
	}
	return stem + dash + Run + ending
}

func (r renaming) namespace(old string) string { return cmp.Or(r.namespaces[old], old) }

// followSecrets points an object at the copy of each Secret that it reads.
func (r renaming) followSecrets(o *kube.Object) {
	for _, place := range secretNames(o) {
		if i := slices.IndexFunc(r.objects, place.names); i >= 0 {
			place.set(r.namespace(r.objects[i].Namespace), unique(place.name))
		}
	}
}

// follow renames each reference and selector in a value, and returns that. The value is under a field of
// an object whose namespace is home.
func (r renaming) follow(value any, field, home string) any {
	switch value := value.(type) {
	case string:
		return r.inText(value)
	case []any:
		for i, item := range value {
			value[i] = r.follow(item, field, home)
		}
	case map[string]any:
		for name, inner := range value {
			value[name] = r.follow(inner, name, home)
		}
		labels, hasLabels := value["matchLabels"].(map[string]any)
		if hasLabels && strings.HasSuffix(field, "Selector") && field != "labelSelector" {
			labels[names.RunLabel] = Run
		}
		if crossplane.Referring.MatchString(field) {
			r.followReference(&kube.Object{Object: value}, field, home)
		}
	}
	return value
}

func (r renaming) followReference(ref *kube.Object, field, home string) {
	name := kube.String(ref, "name")
	written := kube.String(ref, "namespace")
	meansSecret := strings.Contains(strings.ToLower(field), "secret")
	isTarget := func(key kube.Key) bool {
		switch {
		case key.Name != name, key.Kind == kube.Namespace.Kind:
			return false
		case key.Namespace != "" && key.Namespace != cmp.Or(written, home):
			return false
		case ref.GetKind() != "":
			return ref.GetKind() == key.Kind
		}
		return meansSecret == (key.Kind == kube.Secret.Kind)
	}
	if name == "" || !slices.ContainsFunc(r.objects, isTarget) {
		return
	}
	ref.Object["name"] = unique(name)
	if written != "" {
		ref.Object["namespace"] = r.namespace(written)
	}
}

// inText renames a Secret that a template names as {{name:namespace:key}}.
func (r renaming) inText(s string) string {
	for _, key := range r.objects {
		if key.Kind == kube.Secret.Kind && key.Name != "" && strings.Contains(s, "{{") {
			s = regexp.MustCompile(`(\{\{\s*)`+regexp.QuoteMeta(key.Name+":"+key.Namespace+":")).
				ReplaceAllString(s, "${1}"+unique(key.Name)+":"+r.namespace(key.Namespace)+":")
		}
	}
	return s
}

// WithoutRun returns a text with the examples' own names in it, in place of those that a run has given them.
func WithoutRun(text, run string) string {
	return regexp.MustCompile(`(\w)-?`+regexp.QuoteMeta(run)).ReplaceAllString(text, "${1}")
}
