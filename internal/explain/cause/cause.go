// Package cause finds what holds a deletion, or keeps an object from being healthy.
// Each rule is a pure function of the graph.
package cause

import (
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/message"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Cause is why something is held, or would be.
type Cause string

// The causes.
const (
	UsageRefused    Cause = "usage-refused"
	ConfigGone      Cause = "config-gone"
	CredentialsGone Cause = "credentials-gone"
	InputSecretGone Cause = "input-secret-gone"
	Paused          Cause = "paused"
	ConnectFailing  Cause = "connect-failing"
	ObserveFailing  Cause = "observe-failing"
	DeleteFailing   Cause = "delete-failing"
	ReconcileError  Cause = "reconcile-error"
	AsyncRunning    Cause = "async-running"
	CreatePending   Cause = "create-pending"
	NotReady        Cause = "not-ready"
	NotReconciling  Cause = "not-reconciling"
	ProviderDown    Cause = "provider-down"

	ReferenceMissing   Cause = "reference-missing"
	ReferenceUnseen    Cause = "reference-unseen"
	ReferenceEmpty     Cause = "reference-empty"
	ReferenceCycle     Cause = "reference-cycle"
	SelectorEmpty      Cause = "selector-empty"
	SelectorAmbiguous  Cause = "selector-ambiguous"
	SelectorCrossed    Cause = "selector-crossed"
	AlreadyExists      Cause = "already-exists"
	UpdateLoop         Cause = "update-loop"
	EditNotApplied     Cause = "edit-not-applied"
	NeverReady         Cause = "never-ready"
	CompositionMissing Cause = "composition-missing"
	FunctionMissing    Cause = "function-missing"
	UpgradeStopped     Cause = "upgrade-stopped"
	DependencyMissing  Cause = "dependency-missing"
	PackageUnhealthy   Cause = "package-unhealthy"
	ConversionRefused  Cause = "conversion-refused"

	WarningEvent          Cause = "warning-event"
	ConfigMismatch        Cause = "config-mismatch"
	SecretKeyMissing      Cause = "secret-key-missing"
	ReferenceOutdated     Cause = "reference-outdated"
	FieldDropped          Cause = "field-dropped"
	CreateLoop            Cause = "create-loop"
	ReadinessUnreported   Cause = "readiness-unreported"
	StaleStatus           Cause = "stale-status"
	CircuitOpen           Cause = "circuit-open"
	PartMissing           Cause = "part-missing"
	PartNameTwice         Cause = "part-name-twice"
	RevisionPinned        Cause = "revision-pinned"
	PatchIneffective      Cause = "patch-ineffective"
	ConnectionDetailsLost Cause = "connection-details-lost"
	KindInactive          Cause = "kind-inactive"
	LockDuplicate         Cause = "lock-duplicate"
	PackageConflict       Cause = "package-conflict"
	PodFailing            Cause = "pod-failing"
	CoreDown              Cause = "core-down"
	Unused                Cause = "unused"

	DependantGone    Cause = "dependant-gone"
	GarbageCollector Cause = "garbage-collector"
	InUse            Cause = "in-use"
	NamesakeInUse    Cause = "namesake-in-use"
	Deadlock         Cause = "deadlock"
	UsageOrphaned    Cause = "usage-orphaned"
	UsageDropped     Cause = "usage-dropped"
	OtherFinalizer   Cause = "other-finalizer"

	DeadAPIService  Cause = "dead-apiservice"
	WebhookDown     Cause = "webhook-down"
	SweepIncomplete Cause = "sweep-incomplete"
	HiddenContent   Cause = "hidden-content"
	ForcedFinalize  Cause = "forced-finalize"
	Reopened        Cause = "reopened"

	ConfigInside      Cause = "config-inside"
	CredentialsInside Cause = "credentials-inside"
	UsageUnprotected  Cause = "usage-unprotected"
)

const (
	runtime    = "https://github.com/crossplane/crossplane-runtime/issues/"
	core       = "https://github.com/crossplane/crossplane/issues/"
	contribute = "https://github.com/crossplane-contrib/"
)

var known = map[Cause]struct {
	summary string
	reports []string
}{
	UsageRefused: {
		"The ProviderConfigUsage was swept, and the terminating namespace refuses a new one, so the provider cannot connect",
		[]string{runtime + "1150"},
	},
	ConfigGone: {"The config does not exist, so the provider cannot connect",
		[]string{core + "4661", runtime + "1150"}},
	CredentialsGone: {"The credentials Secret does not exist, so the provider cannot connect", []string{core + "7801"}},
	InputSecretGone: {
		"A Secret that the resource takes an input from does not exist", []string{contribute + "provider-aws/issues/1094"},
	},
	Paused: {
		"Reconciliation is paused, and that stops deletion too",
		[]string{"https://github.com/crossplane/crossplane/pull/4820"},
	},
	ConnectFailing: {"The provider cannot connect", nil},
	ObserveFailing: {"The provider cannot read the external resource, and deletes nothing until it can", nil},
	DeleteFailing:  {"The provider cannot delete the external resource", nil},
	ReconcileError: {"The controller reports an error", nil},
	AsyncRunning: {
		"The provider has started an operation on the external resource, and has reported no end to it",
		[]string{runtime + "941"},
	},
	CreatePending: {
		"The provider stopped during a create, and does nothing until it is told what that made",
		[]string{core + "3037", runtime + "340"},
	},
	NotReady:       {"The object is not Ready, and reports no error", nil},
	NotReconciling: {"No controller has answered: it is slow, it is down, or a call hangs", nil},
	ProviderDown:   {"No controller has answered, and the provider's package is not in order", nil},

	ReferenceMissing: {"A reference names an object that does not exist", []string{core + "1499", runtime + "311"}},
	ReferenceUnseen:  {"The resource waits for a reference, whose target could not be read", nil},
	ReferenceEmpty:   {"This resource is Ready, but others still wait for a value that they take from it", nil},
	ReferenceCycle:   {"These resources refer to each other, so none can be made first", nil},
	SelectorEmpty:    {"A selector matches nothing", nil},
	SelectorCrossed:  {"A selector has bound a resource from outside its composite", []string{core + "2688"}},
	SelectorAmbiguous: {
		"A selector for one object matches several, and the provider takes the first, which is not Ready", nil,
	},
	AlreadyExists: {
		"Each create fails, because the cloud has something of that name already",
		[]string{contribute + "provider-keycloak/issues/459"},
	},
	UpdateLoop: {
		"The provider updates the external resource again and again, though nothing is edited",
		[]string{contribute + "provider-keycloak/issues/423"},
	},
	EditNotApplied: {"The resource is Ready, but its last edit has not been applied", nil},
	NeverReady: {
		"A composite waits for this object to be Ready, which it will never say", []string{core + "2957"},
	},
	CompositionMissing: {"The composite has no Composition, or no revision of it, to follow", nil},
	FunctionMissing:    {"The Composition calls a function that is not installed", nil},
	UpgradeStopped: {
		"An upgrade has stopped halfway: " +
			"the new revision cannot take over what another controls, so its provider does not run",
		[]string{core + "7656"},
	},
	DependencyMissing: {"A package depends on another that is missing, or that has the wrong version", nil},
	PackageUnhealthy:  {"The package is not installed, or not healthy", nil},
	ConversionRefused: {
		"A conversion webhook answers, but refuses a stored object, so its kind cannot be read",
		[]string{contribute + "provider-upjet-aws/issues/1873"},
	},

	WarningEvent:        {"Its conditions show no error, but a Warning event does", nil},
	ConfigMismatch:      {"The config that it names exists, but as another kind or in another place", nil},
	SecretKeyMissing:    {"A Secret has no value under the key that is read", nil},
	ReferenceOutdated:   {"A reference was resolved before its target was made again", nil},
	FieldDropped:        {"A field of its manifest was not stored", nil},
	CreateLoop:          {"The provider creates the external resource again and again", nil},
	ReadinessUnreported: {"What it waits for is Ready, but no function reports that", nil},
	StaleStatus:         {"Its conditions are out of date", nil},
	CircuitOpen: {
		"Something changes it or one of its parts so often that Crossplane drops events, and reacts late", nil,
	},
	PartMissing:           {"It says Ready, but an object that it lists does not exist", nil},
	PartNameTwice:         {"Two resources of one template have one name, so only the last is composed", nil},
	RevisionPinned:        {"It does not follow the latest revision of its Composition", nil},
	PatchIneffective:      {"A patch names a field that the XRD does not have", nil},
	ConnectionDetailsLost: {"Connection details do not reach their Secret", nil},
	KindInactive:          {"The kind is not activated", nil},
	LockDuplicate:         {"The Lock has one package twice", nil},
	PackageConflict:       {"Two packages bring one object", nil},
	PodFailing:            {"Its pod does not run well", nil},
	CoreDown:              {"Crossplane's own pod does not run well, so what it reconciles is out of date", nil},
	Unused:                {"It has no effect", nil},

	DependantGone: {
		"The Object of provider-kubernetes that set this finalizer is gone, so nothing will remove it",
		[]string{contribute + "provider-kubernetes/issues/62", contribute + "provider-kubernetes/issues/259"},
	},
	GarbageCollector: {"Only the garbage collector's finalizer is left, and no provider has a part in that", nil},
	InUse:            {"Another object uses this one, and protects it from deletion", nil},
	NamesakeInUse: {
		"The config has no users, but the provider counts those of a config with the same name in another namespace",
		[]string{core + "7154"},
	},
	Deadlock: {"These objects wait for each other", []string{core + "5962"}},
	UsageOrphaned: {
		"A ProviderConfigUsage keeps its finalizer, though its resource is gone",
		[]string{"https://github.com/crossplane/crossplane-runtime/pull/1113"},
	},
	UsageDropped: {
		"Its composite has dropped this Usage, which still waits for a user that is to stay", []string{core + "5880"},
	},
	OtherFinalizer: {"A finalizer remains whose controller, and what that waits for, cannot be seen", nil},

	DeadAPIService: {"An API group fails discovery, and until it answers no namespace can finish terminating", nil},
	WebhookDown: {
		"A webhook does not answer, so some objects cannot be listed or deleted",
		[]string{contribute + "provider-upjet-gcp/issues/848"},
	},
	SweepIncomplete: {"The namespace controller has not removed these objects, and no finalizer explains it", nil},
	HiddenContent:   {"The namespace reports content that could not be read", nil},
	ForcedFinalize:  {"The namespace was finalized by force, and these objects are still stored", nil},
	Reopened:        {"A remedy reopened this namespace, and has not yet deleted it again", nil},

	ConfigInside: {
		"The ProviderConfig is inside the namespace, and can be swept before its resources", []string{core + "4661"},
	},
	CredentialsInside: {
		"The credentials Secret is inside the namespace, and can be swept before its resources", []string{core + "7801"},
	},
	UsageUnprotected: {
		"The ProviderConfigUsage has no finalizer, and can be swept before its resource", []string{runtime + "1150"},
	},
}

// Summary says in one sentence what the cause is.
func (c Cause) Summary() string { return known[c].summary }

// Reports returns the addresses of upstream's reports of the cause.
func (c Cause) Reports() []string { return known[c].reports }

// A Severity says how urgent a hold is.
type Severity string

// The severities.
const (
	Stuck   Severity = "stuck"   // It holds the deletion until someone acts.
	Waiting Severity = "waiting" // It holds the deletion for now, and may end by itself.
	Failing Severity = "failing" // Nothing is being deleted, and something is broken now.
	Warning Severity = "warning" // Nothing is broken now, but something would go wrong later.
)

// Rank orders severities, the worst first.
func (s Severity) Rank() int { return slices.Index([]Severity{Stuck, Failing, Waiting, Warning}, s) }

// HoldsDeletion says whether a deletion that is under way waits for it.
func (s Severity) HoldsDeletion() bool { return s == Stuck || s == Waiting }

// A Hold is one cause, found at one object.
type Hold struct {
	*graph.Node
	Cause    Cause
	Severity Severity
	// About tells apart two findings of one cause, such as two missing configs.
	About    string
	Evidence string
	// Via leads from what was asked about to the object.
	Via []Wait
	// Cycle is set for a deadlock, and for references in a circle.
	Cycle []Wait
	// Root, if set, is the object to mend, which may not exist.
	Root kube.Key
	// Reference is set if one is the cause.
	Reference crossplane.Reference

	// Says is what is wrong, where more is known than the cause's summary. Cure and Edit go with it.
	Says, Cure, Edit string
	// Error is the text in which the object reports it.
	Error string

	// Interpret fills in the rest. Known is the error's entry in the table of messages, or nil.
	Known *message.Match
	// Notes are what other objects show, and Changes what happened to them when the trouble began.
	Notes, Changes []string
	Since          time.Time
	// Blockers are what may keep the cloud from deleting the external resource.
	Blockers []string
	// WriterGone says that the missing Secret was probably written by a resource that has gone.
	WriterGone bool
	// Upgraded is the provider's revision with which the trouble began, if any.
	Upgraded *graph.Node
}

// A Wait is an edge: one object waits for another.
type Wait struct {
	From, To *graph.Node
	// Why joins the two in a sentence.
	Why string
	// AsOwner says that From waits only because it owns To.
	AsOwner bool
}
