package kube

import "k8s.io/apimachinery/pkg/runtime/schema"

// The kinds that the runner works with. Of ours, these are the namespaced API's.
var (
	Namespace  = schema.GroupVersionKind{Version: "v1", Kind: "Namespace"}
	ConfigMap  = schema.GroupVersionKind{Version: "v1", Kind: "ConfigMap"}
	Secret     = schema.GroupVersionKind{Version: "v1", Kind: "Secret"}
	Event      = schema.GroupVersionKind{Version: "v1", Kind: "Event"}
	APIService = schema.GroupVersionKind{Group: "apiregistration.k8s.io", Version: "v1", Kind: "APIService"}
	CRD        = schema.GroupVersionKind{Group: "apiextensions.k8s.io", Version: "v1", Kind: "CustomResourceDefinition"}

	Provider              = schema.GroupVersionKind{Group: "pkg.crossplane.io", Version: "v1", Kind: "Provider"}
	ProviderRevision      = Provider.GroupVersion().WithKind("ProviderRevision")
	Configuration         = Provider.GroupVersion().WithKind("Configuration")
	ConfigurationRevision = Provider.GroupVersion().WithKind("ConfigurationRevision")

	ProviderConfig        = schema.GroupVersionKind{Group: "repro.m.crossplane.io", Version: "v1beta1", Kind: "ProviderConfig"}
	ClusterProviderConfig = ProviderConfig.GroupVersion().WithKind("ClusterProviderConfig")
	Usage                 = ProviderConfig.GroupVersion().WithKind("ProviderConfigUsage")
	Resource              = schema.GroupVersionKind{Group: "null.repro.m.crossplane.io", Version: "v1alpha1", Kind: "Resource"}
	ID                    = schema.GroupVersionKind{Group: "random.repro.m.crossplane.io", Version: "v1alpha1", Kind: "ID"}
	Password              = ID.GroupVersion().WithKind("Password")
)
