package crossplane

import (
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// OnlyObserves says whether a managed resource's policies let it neither create, update nor delete.
func OnlyObserves(o *kube.Object) bool {
	policies, set, _ := unstructured.NestedStringSlice(o.Object, "spec", "managementPolicies")
	return set && !slices.ContainsFunc(policies, func(policy string) bool {
		return policy != "Observe" && policy != "LateInitialize"
	})
}

// HasManagedFinalizer says whether the provider holds a resource.
func HasManagedFinalizer(o *kube.Object) bool {
	return slices.Contains(o.GetFinalizers(), ManagedFinalizer)
}

// CreateIsPending says whether the runtime has begun a create, and has not stored how it ended.
func CreateIsPending(o *kube.Object) bool { return meta.ExternalCreateIncomplete(o) }

// CreateHasFailed says whether the last create has ended with an error. One that runs in the
// background counts as done when it starts, so its error is only in a condition.
func CreateHasFailed(o *kube.Object) bool {
	if meta.GetExternalCreateFailed(o).After(meta.GetExternalCreateSucceeded(o)) {
		return true
	}
	return failsWith(o, "async create failed") || failsWith(o, "apply failed")
}

// UpdateHasFailed says whether a resource's error is that of an update.
func UpdateHasFailed(o *kube.Object) bool { return failsWith(o, "update failed") }

// DeleteWasAccepted says whether the provider has asked the cloud to delete, and has got no error.
func DeleteWasAccepted(o *kube.Object) bool {
	return kube.ConditionOf(o, "Ready").Reason == "Deleting" && kube.ConditionOf(o, "Synced").Status == "True"
}

// ShowsExternal says whether a resource's status has the marks of an Observe that has found something.
func ShowsExternal(o *kube.Object) bool {
	return kube.ConditionOf(o, "Ready").Status == "True" || HasObservation(o)
}

// HasObservation says whether status.atProvider has any value.
func HasObservation(o *kube.Object) bool {
	for _, value := range kube.Leaves(kube.FieldsAt(o, "status", "atProvider"), "") {
		// A Go type gives its zero values even if nothing was observed.
		if value != "" && value != "0" && value != "false" && !strings.HasPrefix(value, "0001-01-01") {
			return true
		}
	}
	return false
}

// ExternalNameOf returns the value of that annotation.
func ExternalNameOf(o *kube.Object) string { return kube.Annotation(o, ExternalName) }
