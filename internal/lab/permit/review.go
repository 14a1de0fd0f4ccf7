package permit

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

// A review collects what is wrong with one object.
type review struct {
	Permit
	subject string
	// home is the object's namespace, or "" if it has none.
	home     string
	isConfig bool
	// partial says that it is a patch, which can lack fields and hold expressions.
	partial  bool
	problems []error
}

func (r *review) refuse(format string, args ...any) {
	r.problems = append(r.problems, errors.New(r.subject+" "+fmt.Sprintf(format, args...)))
}

func (r *review) disturbs(format string, args ...any) {
	r.problems = append(r.problems, Disturbance(r.subject+" "+fmt.Sprintf(format, args...)))
}

func (p Permit) review(o *kube.Object) []error { return p.reviewIn(o, "default", false) }

// reviewIn reviews an object that is in the namespace home unless it names one. An inner
// object is applied by a controller, which would take over one of the same name.
func (p Permit) reviewIn(o *kube.Object, home string, inner bool) []error {
	r := review{Permit: p, home: p.namespaceOf(o, home)}
	r.subject = kube.Key{Kind: o.GetKind(), Namespace: r.home, Name: cmp.Or(o.GetName(), "with no name")}.String()
	r.isConfig = crossplane.RoleOf(o.GroupVersionKind().GroupKind(), nil) == crossplane.Config
	if p.Kinds != nil {
		r.kind(o)
		if role, _ := p.Kinds(o.GroupVersionKind()); role == crossplane.Managed {
			r.resource(o)
		}
		if inner && o.GetName() != "" && !r.unique(o.GetName()) && !r.ownsNamespace(r.home) {
			r.refuse("could take over an object that the run did not make: put ${Run} in its name")
		}
	}
	r.content(o)
	return r.problems
}

// unique says whether a name is one that only this run has. One with an expression is judged once that has a value.
func (r *review) unique(name string) bool {
	return r.Scenario.Mentions(name) || r.partial && strings.Contains(name, "${")
}

func (r *review) ownsNamespace(name string) bool {
	return name != "" && (r.unique(name) || r.declares(kube.Key{Kind: kube.Namespace.Kind, Name: name}))
}

// reservedKeys returns the labels and annotations of o by which a run knows what is its own.
func reservedKeys(o *kube.Object) (found map[string]string) {
	found = map[string]string{}
	for _, part := range []string{"labels", "annotations"} {
		for _, key := range []string{
			names.RunLabel, names.TypeLabel, names.IDAnnotation, names.CreatedForAnnotation, crossplane.ClaimNamespaceLabel,
		} {
			if value, set := kube.Field(o, "metadata", part, key); set {
				found[key] = fmt.Sprint(value)
			}
		}
	}
	return found
}

// content reviews what a whole object and a patch have in common.
func (r *review) content(o *kube.Object) {
	if r.Kinds != nil {
		for key, value := range reservedKeys(o) {
			if !r.unique(value) {
				r.refuse("sets %s to %q, and a run knows its own objects by that", key, value)
			}
		}
		r.externalName("the external name", kube.Annotation(o, crossplane.ExternalName))
		for _, owner := range kube.Maps(o, "metadata", "ownerReferences") {
			r.reference(kube.Visited{Path: "metadata.ownerReferences"}, owner)
		}
	}
	group := o.GroupVersionKind().Group
	if r.partial || strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") {
		kube.Walk(o.Object["spec"], "spec", r.field)
	}
}

// externalName keeps a resource from adopting what was there before it.
func (r *review) externalName(what, name string) {
	if name != "" && !r.unique(name) && (r.Made == nil || !r.Made(name)) {
		r.refuse("has %s %q, which the run did not make, so it could adopt and delete that: put ${Run} in it", what, name)
	}
}

// resource reviews a managed resource.
func (r *review) resource(o *kube.Object) {
	config := kube.String(o, "spec", "providerConfigRef", "name")
	if config == "" {
		ref := map[string]any{"name": "default"}
		if r.home != "" {
			ref["kind"] = crossplane.ClusterConfigKind
		}
		config = "default"
		r.reference(kube.Visited{Path: "spec.providerConfigRef", Name: "providerConfigRef"}, &kube.Object{Object: ref})
	}
	switch {
	case names.IsOurs(o.GroupVersionKind().Group): // All of its configs share one backend.
		for _, part := range []string{"forProvider", "initProvider"} {
			r.externalName("the name", kube.String(o, "spec", part, "name"))
			r.externalName("the parent", kube.String(o, "spec", part, "parent"))
		}
	case slices.Contains(r.Configs, config) && o.GetName() != "" && !r.unique(o.GetName()):
		r.refuse("could adopt what has its name in the account of the config %s: put ${Run} in its name", config)
	}
}

// local matches the paths at which a namespaced object names one in its own namespace.
var local = regexp.MustCompile(`^spec\.(forProvider|initProvider|of|by|conversion)\.`)

// field reviews one field of a spec, and says whether to look inside it.
func (r *review) field(f kube.Visited) bool {
	text, _ := f.Value.(string)
	fields, _ := f.Value.(map[string]any)
	inner := &kube.Object{Object: fields}
	_, selects := fields["matchLabels"]
	switch {
	case f.Name == "openAPIV3Schema" || f.Name == "functionRef":
		return false
	case inner.GetKind() != "" && inner.GetAPIVersion() != "" &&
		(fields["metadata"] != nil || f.Name == "base" || f.Name == "manifest"):
		home := "default"
		if f.Name == "base" {
			home = r.Scenario.Values.Run // A composite composes in its own namespace.
		}
		r.problems = append(r.problems, r.reviewIn(inner, home, true)...)
		return false
	case r.isConfig && !r.HostCredentials && takesHostCredentials(f, text) && !r.unique(text):
		r.refuse("has %s: %s, which takes the credentials of whoever runs the provider: "+
			"if you trust the file with those, add --host-credentials", f.Path, text)
	case r.Kinds == nil:
	case r.isConfig && f.Name == "outcome" && text == "Crash":
		r.disturbs("crashes the provider")
	case f.Name == "writeConnectionSecretsToNamespace" && !r.ownsNamespace(text):
		r.refuse("writes Secrets to namespace %s, which is not the run's own", text)
	case strings.HasSuffix(f.Name, "Selector") && fields != nil && (selects || f.Name != "nodeSelector"):
		r.selector(f, inner)
	case kube.String(inner, "name") != "" &&
		(crossplane.Referring.MatchString(f.Name) || fields["namespace"] != nil && !strings.HasSuffix(f.Name, "Provider")):
		r.reference(f, inner)
	default:
		for _, m := range crossplane.SecretPlaceholder.FindAllStringSubmatch(text, -1) {
			r.reference(kube.Visited{Path: f.Path, Name: "secretRef"},
				&kube.Object{Object: map[string]any{"name": m[1], "namespace": m[2]}})
		}
	}
	return true
}

// takesHostCredentials says whether a field of a config names a source that the provider has by itself, such
// as an identity, its environment or its files. A source that is not known counts as one. Google's AccessToken
// is read from a Secret, and the source of an AWS endpoint says only where its address comes from.
func takesHostCredentials(f kube.Visited, value string) bool {
	if f.Name != "source" || strings.HasSuffix(f.Path, ".endpoint.source") {
		return false
	}
	return !strings.HasSuffix(value, "Secret") && !slices.Contains([]string{"", "None", "AccessToken"}, value)
}

func (r *review) reference(f kube.Visited, ref *kube.Object) {
	name, kind, namespace := kube.String(ref, "name"), ref.GetKind(), cmp.Or(kube.String(ref, "namespace"), r.home)
	isConfig, isSecret := f.Name == "providerConfigRef", strings.Contains(strings.ToLower(f.Name), "secret")
	switch {
	case isSecret:
		kind = kube.Secret.Kind
	case isConfig && kind == "" && r.partial:
		kind = crossplane.ClusterConfigKind
	case isConfig:
		kind = cmp.Or(kind, crossplane.ConfigKind)
	}
	declared := slices.ContainsFunc(r.declared(), func(o *kube.Object) bool {
		sameScope := o.GetNamespace() == namespace || o.GetNamespace() == "" && kind != crossplane.ConfigKind
		return o.GetKind() == kind && o.GetName() == name && (sameScope || r.partial)
	})
	inHome := r.ownsNamespace(namespace) &&
		(isSecret || isConfig && kind == crossplane.ConfigKind || kind == "" && local.MatchString(f.Path))
	switch {
	case r.unique(name) || declared || inHome || isConfig && slices.Contains(r.Configs, name):
	case isConfig:
		r.refuse("uses the config %s, which the run did not make: if the file may act with it, add --use-config=%[1]s", name)
	default:
		r.refuse("names %s at %s, which the run did not make: make it in the file, with ${Run} in its name or its namespace",
			name, f.Path)
	}
}

func (r *review) selector(f kube.Visited, selector *kube.Object) {
	own := r.ownsNamespace(cmp.Or(kube.String(selector, "namespace"), r.home)) && local.MatchString(f.Path) ||
		selector.Object["matchControllerRef"] == true
	for _, value := range kube.FieldsAt(selector, "matchLabels") {
		own = own || r.unique(fmt.Sprint(value))
	}
	if !own {
		r.refuse("could select an object that the run did not make, at %s: match the label %s: ${Run} too",
			f.Path, names.RunLabel)
	}
}
