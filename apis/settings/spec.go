// Package settings holds the spec that all three config kinds share.
// +kubebuilder:object:generate=true
package settings

// Spec says how the provider behaves for the resources that use this config.
// Every field is optional: an empty spec is a healthy provider with upstream's
// behaviour.
type Spec struct {
	// Credentials that Connect checks.
	// +optional
	Credentials *Credentials `json:"credentials,omitempty"`

	// Track chooses how Connect records the ProviderConfigUsage. Stock: as the
	// linked crossplane-runtime does. Unfixed: any error fails Connect, as in
	// v2.4. Fixed: a NamespaceTerminating refusal is ignored for a resource that
	// is being deleted. FixedUnguarded: it is ignored for any resource.
	// SkipWhenDeleted: no usage is recorded for a resource that is being deleted.
	// +optional
	// +kubebuilder:default=Stock
	Track Track `json:"track,omitempty"`

	// UsageFinalizer says whether the usage carries the finalizer that
	// crossplane-runtime v2.5 added. Unset: as the linked runtime does when track
	// is Stock, otherwise false.
	// +optional
	UsageFinalizer *bool `json:"usageFinalizer,omitempty"`

	// AsyncCondition chooses what a resource says while an async operation runs.
	// Stock: Synced is True. AsyncOperation: it also says
	// AsyncOperation=False/Ongoing. ReconcilePending: the same, but with
	// Synced=False/ReconcilePending.
	// +optional
	// +kubebuilder:default=Stock
	AsyncCondition AsyncCondition `json:"asyncCondition,omitempty"`

	// PausedMessage chooses what a paused resource says. Stock: no message.
	// Explicit: Synced names the cause, and says that deletion waits too.
	// +optional
	// +kubebuilder:default=Stock
	PausedMessage PausedMessage `json:"pausedMessage,omitempty"`

	// Faults to inject into the provider's calls.
	// +optional
	Faults Faults `json:"faults,omitzero"`
}

// Track is a way to record the ProviderConfigUsage.
// +kubebuilder:validation:Enum=Stock;Unfixed;Fixed;FixedUnguarded;SkipWhenDeleted
type Track string

// Values of Track.
const (
	TrackStock           Track = "Stock"
	TrackUnfixed         Track = "Unfixed"
	TrackFixed           Track = "Fixed"
	TrackFixedUnguarded  Track = "FixedUnguarded"
	TrackSkipWhenDeleted Track = "SkipWhenDeleted"
)

// AsyncCondition is a way to report a running async operation.
// +kubebuilder:validation:Enum=Stock;AsyncOperation;ReconcilePending
type AsyncCondition string

// Values of AsyncCondition.
const (
	AsyncStock            AsyncCondition = "Stock"
	AsyncOperation        AsyncCondition = "AsyncOperation"
	AsyncReconcilePending AsyncCondition = "ReconcilePending"
)

// PausedMessage is a way to report that a resource is paused.
// +kubebuilder:validation:Enum=Stock;Explicit
type PausedMessage string

// Values of PausedMessage.
const (
	PausedStock    PausedMessage = "Stock"
	PausedExplicit PausedMessage = "Explicit"
)

// Credentials says where the credentials come from.
// +kubebuilder:validation:XValidation:rule="self.source != 'Secret' || has(self.secretRef)",fieldPath=".secretRef",message="source: Secret needs a secretRef, such as {namespace: crossplane-system, name: credentials}"
// +kubebuilder:validation:XValidation:rule="self.source == 'Secret' || !has(self.secretRef)",fieldPath=".source",message="secretRef needs source: Secret"
type Credentials struct {
	// Source of the credentials: None, or Secret.
	// +optional
	// +kubebuilder:default=None
	Source CredentialsSource `json:"source,omitempty"`

	// SecretRef names a Secret key that holds JSON:
	// {"token": "...", "expiresAt": "<RFC 3339, optional>"}.
	// +optional
	SecretRef *SecretRef `json:"secretRef,omitempty"`
}

// CredentialsSource is a source of credentials.
// +kubebuilder:validation:Enum=None;Secret
type CredentialsSource string

// Values of CredentialsSource.
const (
	SourceNone   CredentialsSource = "None"
	SourceSecret CredentialsSource = "Secret"
)

// SecretRef names one key of a Secret.
type SecretRef struct {
	// Name of the Secret.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Namespace of the Secret. A cluster-scoped config must give it. A namespaced
	// config can use only its own namespace, which is the default.
	// +optional
	// +kubebuilder:validation:MinLength=1
	Namespace string `json:"namespace,omitempty"`

	// Key that holds the JSON.
	// +optional
	// +kubebuilder:default=credentials
	Key string `json:"key,omitempty"`
}
