package v1beta1

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/apis/settings"
)

// ProviderConfigStatus says how many resources use a config.
type ProviderConfigStatus struct {
	xpv2.ProviderConfigStatus `json:",inline"`
}

// A ProviderConfig sets the provider's behaviour for resources in its namespace.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Namespaced,categories={crossplane,provider,repro}
// +kubebuilder:printcolumn:name="TRACK",type="string",JSONPath=".spec.track"
// +kubebuilder:printcolumn:name="USAGE-FINALIZER",type="boolean",JSONPath=".spec.usageFinalizer"
// +kubebuilder:printcolumn:name="ASYNC-CONDITION",type="string",JSONPath=".spec.asyncCondition"
// +kubebuilder:printcolumn:name="PAUSED-MESSAGE",type="string",JSONPath=".spec.pausedMessage"
// +kubebuilder:printcolumn:name="CREDENTIALS",type="string",JSONPath=".spec.credentials.source"
// +kubebuilder:printcolumn:name="USERS",type="integer",JSONPath=".status.users"
// +kubebuilder:printcolumn:name="AGE",type="date",JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="FAULTS",type="string",JSONPath=".spec.faults",priority=1
type ProviderConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	// +kubebuilder:default={}
	// +kubebuilder:validation:XValidation:rule="self.?faults.?connect.?outcome.orValue('') != 'Crash'",fieldPath=".faults.connect.outcome",message="Crash hits every tenant, so it needs a ClusterProviderConfig; here use Fail or Hang"
	// +kubebuilder:validation:XValidation:rule="self.?faults.?observe.?outcome.orValue('') != 'Crash'",fieldPath=".faults.observe.outcome",message="Crash hits every tenant, so it needs a ClusterProviderConfig; here use Fail or Hang"
	// +kubebuilder:validation:XValidation:rule="self.?faults.?create.?outcome.orValue('') != 'Crash'",fieldPath=".faults.create.outcome",message="Crash hits every tenant, so it needs a ClusterProviderConfig; here use Fail or Hang"
	// +kubebuilder:validation:XValidation:rule="self.?faults.?update.?outcome.orValue('') != 'Crash'",fieldPath=".faults.update.outcome",message="Crash hits every tenant, so it needs a ClusterProviderConfig; here use Fail or Hang"
	// +kubebuilder:validation:XValidation:rule="self.?faults.?delete.?outcome.orValue('') != 'Crash'",fieldPath=".faults.delete.outcome",message="Crash hits every tenant, so it needs a ClusterProviderConfig; here use Fail or Hang"
	Spec settings.Spec `json:"spec"`

	// +optional
	Status ProviderConfigStatus `json:"status,omitempty"`
}

// Settings returns the spec.
func (c *ProviderConfig) Settings() *settings.Spec { return &c.Spec }

// ProviderConfigList is a list of ProviderConfig.
// +kubebuilder:object:root=true
type ProviderConfigList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ProviderConfig `json:"items"`
}

// A ClusterProviderConfig sets the provider's behaviour for resources in any namespace.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories={crossplane,provider,repro}
// +kubebuilder:printcolumn:name="TRACK",type="string",JSONPath=".spec.track"
// +kubebuilder:printcolumn:name="USAGE-FINALIZER",type="boolean",JSONPath=".spec.usageFinalizer"
// +kubebuilder:printcolumn:name="ASYNC-CONDITION",type="string",JSONPath=".spec.asyncCondition"
// +kubebuilder:printcolumn:name="PAUSED-MESSAGE",type="string",JSONPath=".spec.pausedMessage"
// +kubebuilder:printcolumn:name="CREDENTIALS",type="string",JSONPath=".spec.credentials.source"
// +kubebuilder:printcolumn:name="USERS",type="integer",JSONPath=".status.users"
// +kubebuilder:printcolumn:name="AGE",type="date",JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="FAULTS",type="string",JSONPath=".spec.faults",priority=1
type ClusterProviderConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	// +kubebuilder:default={}
	// +kubebuilder:validation:XValidation:rule="!has(self.credentials) || !has(self.credentials.secretRef) || has(self.credentials.secretRef.__namespace__)",fieldPath=".credentials.secretRef.namespace",message="a cluster-scoped config must name the namespace of its Secret, such as crossplane-system"
	Spec settings.Spec `json:"spec"`

	// +optional
	Status ProviderConfigStatus `json:"status,omitempty"`
}

// Settings returns the spec.
func (c *ClusterProviderConfig) Settings() *settings.Spec { return &c.Spec }

// ClusterProviderConfigList is a list of ClusterProviderConfig.
// +kubebuilder:object:root=true
type ClusterProviderConfigList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ClusterProviderConfig `json:"items"`
}

// A ProviderConfigUsage records that a resource uses a config.
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Namespaced,categories={crossplane,provider,repro}
// +kubebuilder:printcolumn:name="CONFIG-KIND",type="string",JSONPath=".providerConfigRef.kind"
// +kubebuilder:printcolumn:name="CONFIG-NAME",type="string",JSONPath=".providerConfigRef.name"
// +kubebuilder:printcolumn:name="RESOURCE-KIND",type="string",JSONPath=".resourceRef.kind"
// +kubebuilder:printcolumn:name="RESOURCE-NAME",type="string",JSONPath=".resourceRef.name"
// +kubebuilder:printcolumn:name="AGE",type="date",JSONPath=".metadata.creationTimestamp"
type ProviderConfigUsage struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	xpv2.TypedProviderConfigUsage `json:",inline"`
}

// ProviderConfigUsageList is a list of ProviderConfigUsage.
// +kubebuilder:object:root=true
type ProviderConfigUsageList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ProviderConfigUsage `json:"items"`
}
