package explain

// A Cause is why a namespace is held, or would be.
type Cause string

// The causes.
const (
	UsageRefused    Cause = "usage-refused"
	ConfigGone      Cause = "config-gone"
	CredentialsGone Cause = "credentials-gone"
	Paused          Cause = "paused"
	ConnectFailing  Cause = "connect-failing"
	ObserveFailing  Cause = "observe-failing"
	DeleteFailing   Cause = "delete-failing"
	ReconcileError  Cause = "reconcile-error"
	AsyncRunning    Cause = "async-running"
	CreatePending   Cause = "create-pending"
	UsageOrphaned   Cause = "usage-orphaned"
	NotReconciling  Cause = "not-reconciling"
	DeadAPIService  Cause = "dead-apiservice"
	OtherFinalizer  Cause = "other-finalizer"
	SweepIncomplete Cause = "sweep-incomplete"
	ForcedFinalize  Cause = "forced-finalize"

	ConfigInside      Cause = "config-inside"
	CredentialsInside Cause = "credentials-inside"
	UsageUnprotected  Cause = "usage-unprotected"
)

const (
	runtimeIssues    = "https://github.com/crossplane/crossplane-runtime/issues/"
	crossplaneIssues = "https://github.com/crossplane/crossplane/issues/"

	deleteResourcesFirst = "Before you delete the namespace, delete its managed resources, and wait until they are gone."
)

// causes has what is the same for every finding of a cause.
var causes = map[Cause]struct {
	summary string
	reports []string
	remedy  func(*diagnosis, []hold) []Step
}{
	UsageRefused: {
		"The ProviderConfigUsage was swept, and the terminating namespace refuses a new one, so the provider cannot connect",
		[]string{runtimeIssues + "1150"}, (*diagnosis).rescue,
	},
	ConfigGone: {
		"The config is gone, so the provider cannot connect",
		[]string{crossplaneIssues + "4661", runtimeIssues + "1150"}, (*diagnosis).restoreConfig,
	},
	CredentialsGone: {
		"The credentials Secret is gone, so the provider cannot connect",
		[]string{crossplaneIssues + "7801"}, (*diagnosis).restoreCredentials,
	},
	Paused: {
		"Reconciliation is paused, and that stops deletion too",
		[]string{"https://github.com/crossplane/crossplane/pull/4820"}, (*diagnosis).unpause,
	},
	ConnectFailing: {"The provider cannot connect", nil, cureTheError},
	ObserveFailing: {"The provider cannot read the external resource, and deletes nothing until it can", nil, cureTheError},
	DeleteFailing:  {"The provider cannot delete the external resource", nil, cureTheError},
	ReconcileError: {"The provider reports an error", nil, cureTheError},
	AsyncRunning: {
		"An operation on the external resource is still running", []string{runtimeIssues + "941"},
		advice("Wait, and follow the operation in the cloud. Upjet cuts one short after an hour, and tries again. If the cloud shows none, check that the provider runs."),
	},
	CreatePending: {
		"The provider stopped during a create, and does nothing until it is told what that made",
		[]string{crossplaneIssues + "3037", runtimeIssues + "340"}, (*diagnosis).resolveCreate,
	},
	UsageOrphaned: {
		"A ProviderConfigUsage keeps its finalizer, though its resource is gone",
		[]string{"https://github.com/crossplane/crossplane-runtime/pull/1113"}, (*diagnosis).releaseUsages,
	},
	NotReconciling: {"No controller has answered the deletion: it is down, or a call hangs", nil, (*diagnosis).findController},
	DeadAPIService: {"An API group fails discovery, and until it answers no namespace can finish terminating", nil, (*diagnosis).removeAPIService},
	OtherFinalizer: {
		"A finalizer that is not Crossplane's remains", nil,
		advice("Look at the controller that owns this finalizer. What it guards, and what its removal would leak, is not known here."),
	},
	SweepIncomplete: {
		"The namespace controller has not removed these objects, and no finalizer explains it", nil,
		advice("Look at kube-controller-manager, at admission webhooks that refuse deletes, and, for a Pod, at its node."),
	},
	ForcedFinalize: {"The namespace was finalized by force, and these objects are still stored", nil, (*diagnosis).recreateNamespace},

	ConfigInside: {
		"The ProviderConfig is inside the namespace, and can be swept before its resources",
		[]string{crossplaneIssues + "4661"}, advice(deleteResourcesFirst + " Or move them to a ClusterProviderConfig."),
	},
	CredentialsInside: {
		"The credentials Secret is inside the namespace, and can be swept before its resources",
		[]string{crossplaneIssues + "7801"}, advice(deleteResourcesFirst + " Or keep the Secret in another namespace."),
	},
	UsageUnprotected: {
		"The ProviderConfigUsage has no finalizer, and can be swept before its resource",
		[]string{runtimeIssues + "1150"}, advice(deleteResourcesFirst + " Or first upgrade to a provider with crossplane-runtime v2.5."),
	},
}

var cureTheError = advice("Cure the error above, in the cloud or in the config. The provider retries by itself, at least once a minute.")

func advice(text string) func(*diagnosis, []hold) []Step {
	return func(*diagnosis, []hold) []Step { return []Step{{Text: text}} }
}
