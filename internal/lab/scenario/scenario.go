// Package scenario is the format of a scenario file: its steps and its expressions. It knows
// no provider. Package play plays one.
package scenario

import (
	"slices"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// The document that holds the steps has this API version and kind.
const (
	APIVersion = "repro.crossplane.io/v1alpha1"
	Kind       = "Scenario"
)

// The acts, in order.
const (
	Provoke   = "provoke"
	Signature = "signature"
	Remedy    = "remedy"
)

// A Scenario reads like a bug report: given the manifests beside it, do this, see that,
// do this, and it clears.
type Scenario struct {
	APIVersion string   `yaml:"apiVersion" jsonschema:"enum=repro.crossplane.io/v1alpha1"`
	Kind       string   `yaml:"kind" jsonschema:"enum=Scenario"`
	Metadata   Metadata `yaml:"metadata"`
	// Symptom says in one line what a user sees.
	Symptom string `yaml:"symptom,omitempty"`
	// Description says why that happens.
	Description string `yaml:"description,omitempty"`
	// Family groups the scenario in lists.
	Family string `yaml:"family,omitempty"`
	// Reports are upstream's, as owner/repository#number.
	Reports []string `yaml:"reports,omitempty"`
	// Guard says that the behaviour is right, and that a careless fix would lose it.
	Guard bool  `yaml:"guard,omitempty"`
	Needs Needs `yaml:"needs,omitempty"`
	// Scales says that --resources makes copies of the first resource.
	Scales bool `yaml:"scales,omitempty"`
	// Watches are more kinds to follow, of objects that controllers make for the run.
	Watches []KindRef `yaml:"watches,omitempty"`

	// ShortRunName makes ${Run} eight letters and digits, for clouds that take only short, plain names.
	ShortRunName bool `yaml:"shortRunName,omitempty"`
	// Expected is what the rules compare a run with. repro check writes it.
	Expected Expected `yaml:"expected,omitempty"`

	// Provoke brings the symptom about.
	Provoke []Step `yaml:"provoke,omitempty"`
	// Signature checks that the symptom is this bug, and that it stays.
	Signature []Step `yaml:"signature"`
	// Remedy clears the symptom. After it, nothing may be left in the cloud.
	Remedy []Step `yaml:"remedy,omitempty"`

	// Manifests are the file's other documents.
	Manifests []*kube.Object `yaml:"-"`
	// nodes are those documents as they were parsed.
	nodes []*yaml.Node `yaml:"-"`
	// Source is the file, with its placeholders.
	Source string `yaml:"-"`
	// Values are what the named placeholders took.
	Values Values `yaml:"-"`
	// Unique has the values that the placeholders took. The first is the run's name.
	Unique []string `yaml:"-"`
}

// Metadata names a scenario.
type Metadata struct {
	Name string `yaml:"name"`
}

// Needs are what a scenario cannot be played without.
type Needs struct {
	// Crossplane says that it needs Crossplane core.
	Crossplane bool `yaml:"crossplane,omitempty"`
	// Cloud says that it needs the proxy before the cloud. An interceptCloud step says so too.
	Cloud bool `yaml:"cloud,omitempty"`
	// Older says that it plays on the provider of --upgrade-from. An upgrade step says so too.
	Older bool `yaml:"older,omitempty"`
	// WholeCluster says what it does to the whole cluster, such as "it crashes the provider".
	WholeCluster string `yaml:"wholeCluster,omitempty"`
	// ProviderArgs are flags that the provider must run with, as --name or --name=value.
	ProviderArgs []string `yaml:"providerArgs,omitempty"`
}

// A KindRef names a kind.
type KindRef struct {
	APIVersion string `yaml:"apiVersion"`
	Kind       string `yaml:"kind"`
}

// A Step does one thing.
type Step struct {
	// If is a condition. The step is left out while it is false.
	If Condition `yaml:"if,omitempty"`
	// Say tells on the timeline what the step does.
	Say Text `yaml:"say,omitempty"`

	// Apply creates the manifests. Without such a step, they are created first.
	Apply string `yaml:"apply,omitempty" jsonschema:"enum=manifests"`
	// Create creates this object.
	Create Fields `yaml:"create,omitempty"`
	// Copies is how many of it to create.
	Copies int `yaml:"copies,omitempty"`
	// Patch names the object, or the objects, to change.
	Patch Expression `yaml:"patch,omitempty"`
	// With is a JSON merge patch.
	With Fields `yaml:"with,omitempty"`
	// Delete names the object, or the objects, to delete.
	Delete Expression `yaml:"delete,omitempty"`
	// Cascade is as for kubectl delete.
	Cascade string `yaml:"cascade,omitempty" jsonschema:"enum=background,enum=foreground,enum=orphan"`
	// UsersFirst deletes each object once none of the others refers to it. The run goes on meanwhile.
	UsersFirst bool `yaml:"usersFirst,omitempty"`
	// Finalize names a terminating namespace to remove by force, with its objects left in place.
	Finalize Expression `yaml:"finalize,omitempty"`

	// Wait waits until a condition is true.
	Wait Condition `yaml:"wait,omitempty"`
	// For says in words what is waited for.
	For string `yaml:"for,omitempty"`
	// Within replaces the time after which the wait is an error.
	Within time.Duration `yaml:"within,omitempty"`
	// AtMost is a time after which the run goes on, though the condition is still false.
	AtMost time.Duration `yaml:"atMost,omitempty"`
	// Expect checks that a condition is true now.
	Expect Condition `yaml:"expect,omitempty"`
	// Lasting is how long the condition must stay true: a time such as 3s, or "sweep".
	Lasting string `yaml:"lasting,omitempty"`
	// Absent says when the bug is not there, which gives the verdict not-reproduced.
	Absent *Absent `yaml:"absent,omitempty"`
	// Optional lets the run go on if the step needs something that cannot be seen, or if its patch is invalid.
	Optional bool `yaml:"optional,omitempty"`

	// Checkpoint records how things stand. With atMost it first waits for them to be as its name says.
	Checkpoint Checkpoint `yaml:"checkpoint,omitempty" jsonschema:"enum=ready,enum=updated,enum=steady,enum=deleted,enum=cloud-empty,enum=usages-gone,enum=idle,enum=settled,enum=left-alone,enum=released,enum=namespace-gone,enum=connected,enum=config-held,enum=config-gone,enum=imported,enum=upgraded,enum=edited,enum=beside,enum=repaired,enum=searched,enum=rotated,enum=restarted"` //nolint:lll // A tag cannot be split.
	// Import makes a second resource for each external resource of those in about, and then releases it.
	Import Import `yaml:"import,omitempty" jsonschema:"enum=observe,enum=manage,enum=restore,enum=original"`
	// Drift changes the external resource of the one in about behind the provider's back, or deletes it.
	// The change is in with, as a patch of the resource.
	Drift Drift `yaml:"drift,omitempty" jsonschema:"enum=change,enum=delete"`
	// Plant gives these keys of the Secret in about new random values, before or after that is created.
	Plant []string `yaml:"plant,omitempty"`
	// About names the objects that the step is about.
	About []kube.Key `yaml:"about,omitempty"`
	// Rule expects this rule of repro check to find its symptom at one of the checkpoints so far.
	Rule string `yaml:"rule,omitempty"`

	// Wake annotates these resources, which starts a reconcile. With atMost it waits for that to end.
	Wake Expression `yaml:"wake,omitempty"`
	// WakeWhilePending wakes a resource this long after each time that it says that it waits
	// for its creation grace period to end. That only cuts a backoff short.
	WakeWhilePending time.Duration `yaml:"wakeWhilePending,omitempty"`

	// BackdateWhenDeleted ends that period in place of such a wake, once the provider has deleted the external resource.
	BackdateWhenDeleted bool `yaml:"backdateWhenDeleted,omitempty"`
	// Backdate ends the creation grace period of these resources: it moves the time of their creates back.
	Backdate Expression `yaml:"backdate,omitempty"`
	// Save keeps values, which later steps read as saved.NAME.
	Save map[string]Expression `yaml:"save,omitempty"`
	// Repeat plays some steps up to this many times.
	Repeat int `yaml:"repeat,omitempty"`
	// Until ends the repetition, once it is true after a round.
	Until Condition `yaml:"until,omitempty"`
	// Steps are what is repeated.
	Steps []Step `yaml:"steps,omitempty"`

	// Intercept puts a fault in one of the provider's next writes. It replaces an earlier one, and ends its hold or lag.
	Intercept *Intercept `yaml:"intercept,omitempty"`
	// InterceptCloud does the same to one of the provider's next calls to its cloud.
	InterceptCloud *Intercept `yaml:"interceptCloud,omitempty"`
	// Upgrade stops the provider of --upgrade-from, replaces the CRDs, and starts the one of --provider.
	Upgrade string `yaml:"upgrade,omitempty" jsonschema:"enum=provider"`
	// Restart kills the provider, which is then started again.
	Restart string `yaml:"restart,omitempty" jsonschema:"enum=provider"`
	// MeasureRates counts the API server's requests under this heading, if --resources or --filler-crds is given.
	MeasureRates string `yaml:"measureRates,omitempty"`

	// Found records evidence, once the step has succeeded.
	Found Text `yaml:"found,omitempty"`

	// Line is where the step starts in its file.
	Line int `yaml:"-"`
}

// Absent ends a run with the verdict not-reproduced.
type Absent struct {
	// If is checked throughout a wait, and when an expectation fails. For an expectation it may be left out.
	If Condition `yaml:"if,omitempty"`
	// Because is the reason to give.
	Because Text `yaml:"because"`
}

// An Import says how a second resource takes over an external resource.
type Import string

// The imports.
const (
	Observe Import = "observe" // With the policy Observe alone. It tells whether the external resource exists.
	Manage  Import = "manage"  // From the manifest, with each policy but Delete.
	Restore Import = "restore" // The same, but from a backup: the object as it is now, without its status.
	// Original is as Observe, but with the spec and the external name that the resource had before its edits.
	Original Import = "original"
)

// OnlyObserves says whether the second resource has the policy Observe alone.
func (i Import) OnlyObserves() bool { return i == Observe || i == Original }

// A Drift is what happens to an external resource behind its provider's back.
type Drift string

// The drifts.
const (
	DriftChange Drift = "change"
	DriftDelete Drift = "delete"
)

// SecondSuffix ends the name of the resource that an import or a drift makes.
const SecondSuffix = "-second"

// An Intercept picks a write of the provider's or a call to its cloud, and a fault for it.
// Without a fault it only records.
type Intercept struct {
	// Call is the name of a call to the cloud, such as CreateVpc or POST /things. If it is left out, any matches.
	Call string `yaml:"call,omitempty" json:"call,omitempty"`
	// Verb is create, update, patch or delete. If it is left out, any matches.
	Verb string `yaml:"verb,omitempty" json:"verb,omitempty" jsonschema:"enum=create,enum=update,enum=patch,enum=delete"`
	// Group is the API group. If it is left out, any matches.
	Group string `yaml:"group,omitempty" json:"group,omitempty"`
	// Resource is as in an RBAC rule, such as requests or requests/status.
	Resource string `yaml:"resource,omitempty" json:"resource,omitempty"`
	// Kind is that of the object, or of its owner. It tells apart objects with one name. If it is left out, any matches.
	Kind string `yaml:"kind,omitempty" json:"kind,omitempty"`
	// Object is the name of the object, or of its owner.
	Object string `yaml:"object,omitempty" json:"object,omitempty"`
	// Nth counts the matching writes from this step on. The default is 1.
	Nth int `yaml:"nth,omitempty" json:"nth,omitempty"`
	// For gives each later matching write the fault too, for this long. For a hold, it is the hold's length.
	For time.Duration `yaml:"for,omitempty" json:"for,omitempty"`

	// Refuse answers with this HTTP status, and applies nothing.
	Refuse int `yaml:"refuse,omitempty" json:"refuse,omitempty"`
	// LoseReply applies the write, and breaks the request off.
	LoseReply bool `yaml:"loseReply,omitempty" json:"loseReply,omitempty"`
	// Hold keeps the provider waiting, before or after the write is applied.
	Hold string `yaml:"hold,omitempty" json:"hold,omitempty" jsonschema:"enum=before,enum=after"`
	// Lag applies the write, and keeps the run's objects out of the provider's watches for this long.
	Lag time.Duration `yaml:"lag,omitempty" json:"lag,omitempty"`
	// Only limits the lag to the object that was written.
	Only bool `yaml:"only,omitempty" json:"only,omitempty"`
}

// HasFault says whether the intercept does more than record.
func (i Intercept) HasFault() bool { return i.Refuse != 0 || i.LoseReply || i.Hold != "" || i.Lag != 0 }

// Sweep is the value of Lasting that means "until the namespace has been swept again".
const Sweep = "sweep"

// Name returns the scenario's name.
func (s Scenario) Name() string { return s.Metadata.Name }

// Steps returns every step, with those that are repeated.
func (s Scenario) Steps() []Step {
	var all []Step
	for _, step := range slices.Concat(s.Provoke, s.Signature, s.Remedy) {
		all = append(all, step)
		all = append(all, step.Steps...)
	}
	return all
}

// Objects returns the manifests, and then the objects that steps create.
func (s Scenario) Objects() []*kube.Object {
	all := slices.Clone(s.Manifests)
	for _, step := range s.Steps() {
		if step.Create != nil {
			all = append(all, &kube.Object{Object: step.Create})
		}
	}
	return all
}

// Intercepts says whether the scenario needs the proxy before the API server.
func (s Scenario) Intercepts() bool {
	return slices.ContainsFunc(s.Steps(), func(step Step) bool { return step.Intercept != nil })
}

// NeedsCloud says whether the scenario needs the proxy before the cloud.
func (s Scenario) NeedsCloud() bool {
	return s.Needs.Cloud || slices.ContainsFunc(s.Steps(), func(step Step) bool { return step.InterceptCloud != nil })
}

// Restarts says whether the scenario kills the provider.
func (s Scenario) Restarts() bool {
	return slices.ContainsFunc(s.Steps(), func(step Step) bool { return step.Restart != "" || step.Upgrade != "" })
}

// StartsOlder says whether the scenario starts on the older of two providers.
func (s Scenario) StartsOlder() bool { return s.Needs.Older || s.Upgrades() }

// Upgrades says whether the scenario upgrades the provider.
func (s Scenario) Upgrades() bool {
	return slices.ContainsFunc(s.Steps(), func(step Step) bool { return step.Upgrade != "" })
}

// MakesSeconds says whether the scenario has a step that makes a second resource for an external resource.
func (s Scenario) MakesSeconds() bool {
	return slices.ContainsFunc(s.Steps(), func(step Step) bool { return step.Import != "" || step.Drift != "" })
}
