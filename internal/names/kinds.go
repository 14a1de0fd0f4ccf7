package names

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The kinds of our provider's namespaced API.
var (
	ProviderConfig = schema.GroupVersionKind{
		Group: "repro.m.crossplane.io", Version: "v1beta1", Kind: "ProviderConfig",
	}
	ClusterProviderConfig = ProviderConfig.GroupVersion().WithKind("ClusterProviderConfig")
	Usage                 = ProviderConfig.GroupVersion().WithKind("ProviderConfigUsage")
	Resource              = schema.GroupVersionKind{
		Group: "null.repro.m.crossplane.io", Version: "v1alpha1", Kind: "Resource",
	}
	ID       = schema.GroupVersionKind{Group: "random.repro.m.crossplane.io", Version: "v1alpha1", Kind: "ID"}
	Pet      = ID.GroupVersion().WithKind("Pet")
	Password = ID.GroupVersion().WithKind("Password")
)

// IsOurs says whether an API group is our provider's.
func IsOurs(group string) bool {
	return strings.HasSuffix("."+group, ".repro.crossplane.io") || strings.HasSuffix("."+group, ".repro.m.crossplane.io")
}
