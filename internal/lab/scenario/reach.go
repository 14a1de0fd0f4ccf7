package scenario

import (
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// How far a scenario reaches beyond its own objects.

// sharedGroups have the kinds whose objects act on other people's requests, rights or nodes.
var sharedGroups = []string{
	"apiregistration.k8s.io", "admissionregistration.k8s.io", "flowcontrol.apiserver.k8s.io", "scheduling.k8s.io", "storage.k8s.io",
	"rbac.authorization.k8s.io", "apps", "batch",
}

// Disturbs says what the scenario does beyond its own objects, or returns "".
func (s Scenario) Disturbs() string {
	if s.Needs.WholeCluster != "" {
		return s.Needs.WholeCluster
	}
	own := map[string]bool{"": true}
	for _, o := range s.Objects() {
		if o.GroupVersionKind() == kube.Namespace {
			own[o.GetName()] = true
		}
	}
	for _, o := range s.Objects() {
		switch group := o.GroupVersionKind().Group; {
		case slices.Contains(sharedGroups, group), group == "" && slices.Contains([]string{"Pod", "Node", "PersistentVolume", "ReplicationController"}, o.GetKind()):
			return "it makes a " + o.GetKind() + ", which acts on more than the run's own objects"
		case group == "pkg.crossplane.io" && o.GetKind() != "Configuration":
			return "it makes a " + o.GetKind() + ", which runs a program in the cluster"
		case !own[o.GetNamespace()] && o.GetKind() != "Secret" && o.GetKind() != "ConfigMap" && group == "":
			return "it makes a " + o.GetKind() + " in namespace " + o.GetNamespace() + ", which is not its own"
		}
	}
	return ""
}

// HasFixedNames says whether two runs, of this scenario or of others, could make the same object.
func (s Scenario) HasFixedNames() bool {
	return slices.ContainsFunc(s.Objects(), func(o *kube.Object) bool { return !s.Mentions(o.GetNamespace() + "/" + o.GetName()) })
}

// Mentions says whether a text holds the run's name, or the value of another placeholder.
func (s Scenario) Mentions(text string) bool {
	return slices.ContainsFunc(s.Unique, func(value string) bool { return strings.Contains(text, value) })
}
