package graph

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

const (
	lastApplied = "kubectl.kubernetes.io/last-applied-configuration"
	// appliedFields is where slim notes the fields of spec.forProvider that a failing resource's manifest has.
	appliedFields = "repro.crossplane.io/applied-fields"
	// droppedFields is where it notes those of the last applied spec that the object lacks.
	droppedFields = "repro.crossplane.io/dropped-fields"
	// givenFlags is where it notes the names of the flags in a runtime config. Their values may be secret.
	givenFlags = "repro.crossplane.io/flags"
)

// slim takes out of an object what no diagnosis reads.
func slim(o *kube.Object) *kube.Object {
	switch o.GroupVersionKind().GroupKind() {
	case Namespaces.GroupKind(): // Its field managers show who else looks after it.
		return o
	case CRDs.GroupKind(), ManagedDefinitions:
		for _, version := range kube.Maps(o, "spec", "versions") {
			maps.DeleteFunc(version.Object, func(field string, _ any) bool { return field != "name" && field != "served" })
		}
	case RuntimeConfigs, ControllerConfigs:
		note(o, givenFlags, flagsIn(o))
	case EnvironmentConfigs:
		delete(o.Object, "data")
	}
	applied := &kube.Object{}
	if json.Unmarshal([]byte(kube.Annotation(o, lastApplied)), &applied.Object) == nil {
		note(o, droppedFields, dropped(kube.FieldsAt(applied, "spec"), kube.FieldsAt(o, "spec"), "spec"))
	}
	if kube.FieldsAt(o, "spec", "forProvider") == nil {
		slimContainers(o)
	} else if crossplane.FailureOf(o) != crossplane.NoFailure {
		note(o, appliedFields, appliedIn(o, applied))
	}
	metadata := kube.FieldsAt(o, "metadata")
	unstructured.RemoveNestedField(metadata, "annotations", lastApplied)
	var edits []any
	for _, entry := range kube.Maps(o, "metadata", "managedFields") {
		if fields := kube.FieldsAt(entry, "fieldsV1"); fields["f:spec"] != nil || fields["f:data"] != nil {
			edits = append(edits, map[string]any{"time": entry.Object["time"], "manager": entry.Object["manager"]})
		}
	}
	delete(metadata, "managedFields")
	if edits != nil {
		metadata["managedFields"] = edits
	}
	return o
}

// publicVariable matches the variables that say who a pod is. The value of any other may be a secret.
var publicVariable = regexp.MustCompile(`^(AWS_ROLE_ARN|AZURE_(CLIENT|TENANT)_ID)$`)

// slimContainers drops the command lines and the values of the variables, in a pod or in any template of one.
func slimContainers(o *kube.Object) {
	kube.Walk(o.Object["spec"], "spec", func(f kube.Visited) bool {
		fields, _ := f.Value.(map[string]any)
		switch f.Name {
		case "containers", "initContainers", "ephemeralContainers":
			maps.DeleteFunc(fields, func(name string, _ any) bool {
				return !slices.Contains([]string{"name", "image", "resources", "env"}, name)
			})
		case "env":
			if name, _ := fields["name"].(string); !publicVariable.MatchString(name) {
				delete(fields, "value")
			}
		case "versions", "pipeline", "resources":
			return false // These are schemas, and the templates of a Composition.
		}
		return true
	})
}

var applier = regexp.MustCompile(`kubectl|argocd|helm|kustomize|^crossplane$|^apiextensions\.crossplane\.io/`)

func appliedIn(o, applied *kube.Object) []string {
	names := slices.Collect(maps.Keys(kube.FieldsAt(applied, "spec", "forProvider")))
	for _, entry := range kube.Maps(o, "metadata", "managedFields") {
		if !applier.MatchString(kube.String(entry, "manager")) {
			continue
		}
		for field := range kube.FieldsAt(entry, "fieldsV1", "f:spec", "f:forProvider") {
			names = append(names, strings.TrimPrefix(field, "f:"))
		}
	}
	return names
}

// dropped returns the paths of the applied values that were not stored. A provider's writes leave out empty ones.
func dropped(applied, stored map[string]any, path string) (paths []string) {
	for name, value := range applied {
		inner, isMap := value.(map[string]any)
		storedInner, storedIsMap := stored[name].(map[string]any)
		switch {
		case isMap && storedIsMap && name != "manifest":
			paths = append(paths, dropped(inner, storedInner, path+"."+name)...)
		case stored[name] == nil && !slices.Contains([]string{"<nil>", "", "false", "0", "[]", "map[]"}, fmt.Sprint(value)):
			paths = append(paths, path+"."+name)
		}
	}
	return paths
}

func note(o *kube.Object, annotation string, fields []string) {
	if len(fields) > 0 {
		slices.Sort(fields)
		// It fails only for annotations that are no map, and those have no place for the note.
		_ = unstructured.SetNestedField(o.Object, strings.Join(fields, " "), "metadata", "annotations", annotation)
	}
}

// DroppedFields returns those that kubectl has last applied, and that the object lacks.
func (n *Node) DroppedFields() []string {
	return strings.Fields(kube.Annotation(n.Object, droppedFields))
}

// AppliedFields returns the fields of spec.forProvider that a failing resource's manifest has, or none if that
// is not known. The provider has filled in any other.
func (n *Node) AppliedFields() []string {
	return strings.Fields(kube.Annotation(n.Object, appliedFields))
}

var flagName = regexp.MustCompile(`^--[a-z][a-z-]*`)

func flagsIn(config *kube.Object) (flags []string) {
	containers := kube.Maps(config, "spec", "deploymentTemplate", "spec", "template", "spec", "containers")
	for _, holder := range append(containers, &kube.Object{Object: kube.FieldsAt(config, "spec")}) {
		args, _, _ := unstructured.NestedStringSlice(holder.Object, "args")
		for _, arg := range args {
			flags = append(flags, flagName.FindAllString(arg, 1)...)
		}
	}
	return flags
}

// Flags returns the names of those that a runtime config gives to its containers.
func (n *Node) Flags() []string { return strings.Fields(kube.Annotation(n.Object, givenFlags)) }
