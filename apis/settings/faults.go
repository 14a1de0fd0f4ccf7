package settings

import "k8s.io/apimachinery/pkg/util/intstr"

// Faults holds a fault for each of the provider's five calls.
type Faults struct {
	// Connect fires at the start of each reconcile, after the usage is tracked.
	// +optional
	// +kubebuilder:validation:XValidation:rule="!has(self.outcome) || self.outcome in ['Succeed', 'Fail', 'Hang', 'Crash']",fieldPath=".outcome",message="connect takes the outcomes Succeed, Fail, Hang and Crash"
	// +kubebuilder:validation:XValidation:rule="!has(self.when)",fieldPath=".when",message="connect changes nothing, so leave when out; create, update and delete take when: BeforeApply or AfterApply"
	Connect *Fault `json:"connect,omitempty"`

	// Observe fires when the external resource is read.
	// +optional
	// +kubebuilder:validation:XValidation:rule="!has(self.outcome) || self.outcome in ['Succeed', 'Fail', 'Hang', 'NotFound', 'Crash']",fieldPath=".outcome",message="observe takes the outcomes Succeed, Fail, Hang, NotFound and Crash"
	// +kubebuilder:validation:XValidation:rule="!has(self.when)",fieldPath=".when",message="observe changes nothing, so leave when out; create, update and delete take when: BeforeApply or AfterApply"
	Observe *Fault `json:"observe,omitempty"`

	// Create fires when the external resource is created.
	// +optional
	// +kubebuilder:validation:XValidation:rule="!has(self.outcome) || self.outcome in ['Succeed', 'Fail', 'Hang', 'Ignore', 'Crash']",fieldPath=".outcome",message="create takes the outcomes Succeed, Fail, Hang, Ignore and Crash"
	Create *Fault `json:"create,omitempty"`

	// Update fires when the external resource is updated.
	// +optional
	// +kubebuilder:validation:XValidation:rule="!has(self.outcome) || self.outcome in ['Succeed', 'Fail', 'Hang', 'Ignore', 'Crash']",fieldPath=".outcome",message="update takes the outcomes Succeed, Fail, Hang, Ignore and Crash"
	// +kubebuilder:validation:XValidation:rule="!has(self.loseID)",fieldPath=".loseID",message="only a create returns an ID, so leave loseID out"
	Update *Fault `json:"update,omitempty"`

	// Delete fires when the external resource is deleted.
	// +optional
	// +kubebuilder:validation:XValidation:rule="!has(self.outcome) || self.outcome in ['Succeed', 'Fail', 'Hang', 'Ignore', 'Crash']",fieldPath=".outcome",message="delete takes the outcomes Succeed, Fail, Hang, Ignore and Crash"
	// +kubebuilder:validation:XValidation:rule="!has(self.loseID)",fieldPath=".loseID",message="only a create returns an ID, so leave loseID out"
	Delete *Fault `json:"delete,omitempty"`

	// DeleteLag makes a delete report success at once, and take effect this much
	// later: a duration up to 1h, such as 30s. A restart of the provider loses it.
	// +optional
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]{1,5}([.][0-9]{1,9})?(ms|s|m|h)){1,4}$') && duration(self) <= duration('1h')",message="must be a duration from 0s to 1h, with a unit, such as 30s"
	// +kubebuilder:validation:MaxLength=64
	DeleteLag string `json:"deleteLag,omitempty"`

	// Flaw puts one everyday mistake in the code that talks to the backend.
	// TagsNotSent: an update leaves the tags out. TagsNotRead: a read does not
	// refresh them. NotFoundIsAnError: a read fails if the external resource has
	// gone. PayloadLogged: a read logs the payload. PayloadNotCompared: a read
	// reports the payload that is wanted. TokenPerProcess: a read makes the token
	// up, and differently after each restart.
	// +optional
	Flaw Flaw `json:"flaw,omitempty"`
}

// A Flaw is a mistake in a provider's own code.
// +kubebuilder:validation:Enum=TagsNotSent;TagsNotRead;NotFoundIsAnError;PayloadLogged;PayloadNotCompared;TokenPerProcess
type Flaw string

// Values of Flaw.
const (
	TagsNotSent        Flaw = "TagsNotSent"
	TagsNotRead        Flaw = "TagsNotRead"
	NotFoundIsAnError  Flaw = "NotFoundIsAnError"
	PayloadLogged      Flaw = "PayloadLogged"
	PayloadNotCompared Flaw = "PayloadNotCompared"
	TokenPerProcess    Flaw = "TokenPerProcess"
)

// A Fault makes one call slow, fail, hang, lie or crash.
// +kubebuilder:validation:XValidation:rule="!has(self.error) || (has(self.outcome) && self.outcome == 'Fail')",fieldPath=".error",message="error needs outcome: Fail"
// +kubebuilder:validation:XValidation:rule="!has(self.message) || (has(self.outcome) && self.outcome == 'Fail')",fieldPath=".message",message="message needs outcome: Fail"
// +kubebuilder:validation:XValidation:rule="!has(self.times) || !has(self.outcome) || self.outcome != 'Crash'",fieldPath=".times",message="a crash loses the count, so leave times out, or use outcome: Fail"
// +kubebuilder:validation:XValidation:rule="!has(self.when) || !has(self.outcome) || self.outcome != 'Ignore' || self.when == 'BeforeApply'",fieldPath=".when",message="outcome: Ignore changes nothing, so it needs when: BeforeApply"
// +kubebuilder:validation:XValidation:rule="!has(self.loseID) || (has(self.outcome) && self.outcome == 'Fail' && has(self.when) && self.when == 'AfterApply')",fieldPath=".loseID",message="loseID needs outcome: Fail and when: AfterApply"
type Fault struct {
	// The schema admits a number as delay only so that the rule can refuse it
	// with a message that shows a valid value.

	// Delay is how long to wait before the outcome: a duration up to 24h, such as
	// 500ms, 30s or 1h30m.
	// +optional
	// +kubebuilder:validation:XValidation:rule="type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]{1,9})?(ms|s|m|h)){1,4}$') && duration(self) <= duration('24h')",message="must be a duration from 0s to 24h, with a unit, such as 30s"
	Delay *intstr.IntOrString `json:"delay,omitempty"`

	// Outcome of the call. Succeed, the default: behave. Fail: return an error.
	// Hang: wait until the fault is edited away or upstream's deadline passes.
	// Ignore (create, update, delete): report success and change nothing.
	// NotFound (observe): report that the resource does not exist. Crash
	// (cluster-scoped configs): the provider exits with status 1.
	// +optional
	Outcome Outcome `json:"outcome,omitempty"`

	// When the fault fires on create, update or delete: BeforeApply, the default,
	// or AfterApply, once the backend has changed.
	// +optional
	When When `json:"when,omitempty"`

	// LoseID makes a create that fails after the backend has changed return no ID,
	// as when a token expires while the provider waits for the resource.
	// +optional
	LoseID bool `json:"loseID,omitempty"`

	// Error is the cloud-like error that Fail returns. Its text holds this name.
	// +optional
	Error CloudError `json:"error,omitempty"`

	// Message is the text of the error that Fail returns, as typed.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	Message string `json:"message,omitempty"`

	// Times limits the fault to each resource's first N calls. Unset: always. The
	// count starts again when this fault is edited or the provider restarts.
	// +optional
	// +kubebuilder:validation:Minimum=1
	Times *int64 `json:"times,omitempty"`
}

// Outcome is how a faulty call ends.
// +kubebuilder:validation:Enum=Succeed;Fail;Hang;Ignore;NotFound;Crash
type Outcome string

// Values of Outcome.
const (
	Succeed  Outcome = "Succeed"
	Fail     Outcome = "Fail"
	Hang     Outcome = "Hang"
	Ignore   Outcome = "Ignore"
	NotFound Outcome = "NotFound"
	Crash    Outcome = "Crash"
)

// When says whether the backend has changed by the time a fault fires.
// +kubebuilder:validation:Enum=BeforeApply;AfterApply
type When string

// Values of When.
const (
	BeforeApply When = "BeforeApply"
	AfterApply  When = "AfterApply"
)

// CloudError names a cloud-like error.
// +kubebuilder:validation:Enum=ExpiredCredentials;QuotaExceeded;InvalidConfiguration;NetworkTimeout;AccessDenied;ServiceUnavailable
type CloudError string

// Values of CloudError.
const (
	ExpiredCredentials   CloudError = "ExpiredCredentials"
	QuotaExceeded        CloudError = "QuotaExceeded"
	InvalidConfiguration CloudError = "InvalidConfiguration"
	NetworkTimeout       CloudError = "NetworkTimeout"
	AccessDenied         CloudError = "AccessDenied"
	ServiceUnavailable   CloudError = "ServiceUnavailable"
)
