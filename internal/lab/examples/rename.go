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
	var made []*kube.Object
	for _, o := range slices.Concat(e.Resources(), e.Objects) {
		namespace, isNamespace := o.GetNamespace(), o.GroupVersionKind() == kube.Namespace
		if isNamespace {
			namespace = o.GetName()
		}
		// Credentials stay where a cluster keeps them, out of the way of a namespace's deletion.
		_, known := r.namespaces[namespace]
		if !known && namespace != "" && (namespace != crossplane.Namespace || e.RoleOf(o) == crossplane.Managed) {
			if r.namespaces[namespace] = unique(namespace); len(made) == 0 {
				r.namespaces[namespace] = Run
			}
			made = append(made, kube.Named(kube.Namespace, "", r.namespaces[namespace]))
		}
		i := slices.IndexFunc(made, func(n *kube.Object) bool { return n.GetName() == r.namespaces[namespace] })
		if isNamespace && i >= 0 {
			made[i].SetLabels(o.GetLabels())
		}
		r.objects = append(r.objects, kube.KeyOf(o), crossplane.ConnectionSecret(o))
	}
	for _, o := range e.Objects {
		if o.GroupVersionKind() == kube.Namespace {
			continue
		}
		if _, set := kube.Field(o, "spec", "providerConfigRef"); !set && e.RoleOf(o) == crossplane.Managed {
			// This is the default of Crossplane's API, which must now be spelled out.
			crossplane.NameConfig(o, crossplane.ClusterConfigKind, "default")
		}
		r.follow(o.Object["spec"], "spec", o.GetNamespace())
		given := kube.KeyOf(o)
		o.SetName(unique(o.GetName()))
		o.SetNamespace(r.namespace(o.GetNamespace()))
		e.given[kube.KeyOf(o)] = given
		o.SetOwnerReferences(nil)
		made = append(made, o)
	}
	// A resource whose config or Secret comes later would sit out a backoff.
	e.Objects = slices.SortedStableFunc(slices.Values(made), func(a, b *kube.Object) int {
		return cmp.Compare(rank(e.RoleOf(a)), rank(e.RoleOf(b)))
	})
}

func rank(role crossplane.Role) int {
	return slices.Index([]crossplane.Role{crossplane.Config, crossplane.Managed}, role)
}

// unique adds the run's name. Clouds limit the lengths of names and their characters, so it adds
// a dash only to a name that has one, keeps an ending such as .fifo, and makes no name longer
// than 32 characters, or than it was.
func unique(name string) string {
	// Each ${Rand.…} gets a value of its own, so two mentions of such a name would not agree.
	name = strings.ReplaceAll(name, scenario.Mask("${Rand.RFC1123Subdomain}"), "random")
	const runLength, checksumLength = 8, 4
	ending, dash := path.Ext(name), ""
	if strings.Contains(name, "-") {
		dash = "-"
	}
	stem := strings.TrimSuffix(name, ending)
	// The checksum keeps apart two names that start alike.
	if room := max(32, min(len(name), 56)) - len(ending+dash) - runLength; len(stem) > max(room, checksumLength) {
		stem = fmt.Sprintf("%s%04x", stem[:max(room-checksumLength, 0)], crc32.ChecksumIEEE([]byte(name))&0xffff)
	}
	return stem + dash + Run + ending
}

func (r renaming) namespace(old string) string { return cmp.Or(r.namespaces[old], old) }

// follow renames each reference and selector below a value, which is under a field of an object in home.
func (r renaming) follow(value any, field, home string) {
	if list, ok := value.([]any); ok {
		for i, item := range list {
			if r.follow(item, field, home); isText(item) {
				list[i] = r.inText(item.(string))
			}
		}
	}
	fields, _ := value.(map[string]any)
	for name, inner := range fields {
		if r.follow(inner, name, home); isText(inner) {
			fields[name] = r.inText(inner.(string))
		}
	}
	ref := &kube.Object{Object: fields}
	if labels, ok := fields["matchLabels"].(map[string]any); ok &&
		strings.HasSuffix(field, "Selector") && field != "labelSelector" {
		labels[names.RunLabel] = Run
	}
	if name, namespace := kube.String(ref, "name"),
		kube.String(ref, "namespace"); crossplane.Referring.MatchString(field) &&
		name != "" && slices.ContainsFunc(r.objects, func(key kube.Key) bool {
		return key.Name == name && key.Kind != kube.Namespace.Kind && cmp.Or(ref.GetKind(), key.Kind) == key.Kind &&
			cmp.Or(key.Namespace, namespace, home) == cmp.Or(namespace, home) &&
			strings.Contains(strings.ToLower(field), "secret") == (key.Kind == kube.Secret.Kind && ref.GetKind() == "")
	}) {
		if fields["name"] = unique(name); namespace != "" {
			fields["namespace"] = r.namespace(namespace)
		}
	}
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok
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
