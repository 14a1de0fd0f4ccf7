package kube

import "k8s.io/apimachinery/pkg/runtime/schema"

// Kubernetes' own kinds.
var (
	Namespace  = schema.GroupVersionKind{Version: "v1", Kind: "Namespace"}
	ConfigMap  = schema.GroupVersionKind{Version: "v1", Kind: "ConfigMap"}
	Secret     = schema.GroupVersionKind{Version: "v1", Kind: "Secret"}
	Event      = schema.GroupVersionKind{Version: "v1", Kind: "Event"}
	APIService = schema.GroupVersionKind{Group: "apiregistration.k8s.io", Version: "v1", Kind: "APIService"}
	CRD        = schema.GroupVersionKind{Group: "apiextensions.k8s.io", Version: "v1", Kind: "CustomResourceDefinition"}
)
