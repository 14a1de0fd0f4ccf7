package scenario

import "github.com/provider-repro/provider-repro/internal/kube"

// A Checkpoint names what should be true at one moment of a run. The run records how
// things stand then, and the rules of repro check judge that.
type Checkpoint string

// The checkpoints.
const (
	Ready      Checkpoint = "ready"       // The resources have been made.
	Updated    Checkpoint = "updated"     // They have taken their updates.
	Steady     Checkpoint = "steady"      // They are as in a clean run.
	Deleted    Checkpoint = "deleted"     // They have gone.
	CloudEmpty Checkpoint = "cloud-empty" // Their external resources have gone.
	UsagesGone Checkpoint = "usages-gone" // Their usages have gone.

	Idle      Checkpoint = "idle"       // From here on the provider has nothing to do, or may do nothing.
	Settled   Checkpoint = "settled"    // Nothing has changed since Idle.
	LeftAlone Checkpoint = "left-alone" // The cloud has not been changed since Idle.
	Released  Checkpoint = "released"   // The same, and the provider has let the resources go.

	NamespaceGone Checkpoint = "namespace-gone" // The namespace has gone.
	Connected     Checkpoint = "connected"      // A resource has used its config.
	ConfigHeld    Checkpoint = "config-held"    // The config that is in use is still there.
	ConfigGone    Checkpoint = "config-gone"    // The config that nothing uses has gone.

	Imported Checkpoint = "imported" // The imports since the last checkpoint are Ready, and have changed nothing.
	Upgraded Checkpoint = "upgraded" // The new provider keeps the resources as they were at Idle.

	Edited   Checkpoint = "edited"   // The resource is as one that was created with its edit, or says why not.
	Beside   Checkpoint = "beside"   // A second resource with another spec has an external resource of its own.
	Repaired Checkpoint = "repaired" // The provider has put right what the last drift step did.

	Searched  Checkpoint = "searched"  // No Secret's value is in the provider's log, in an event or in a resource.
	Rotated   Checkpoint = "rotated"   // The value that the last plant step gave a Secret has arrived.
	Restarted Checkpoint = "restarted" // Each connection Secret is as it was at Idle.
)

// Expected is what the clean runs of repro check have agreed on.
type Expected struct {
	// Externals counts the external resources. It is left out where the cloud could not be seen.
	Externals int                `yaml:"externals,omitempty" json:"externals,omitempty"`
	Resources []ExpectedResource `yaml:"resources,omitempty" json:"resources,omitempty"`
}

// ExpectedResource is what they have agreed on of one managed resource.
type ExpectedResource struct {
	Object kube.Key `yaml:"object" json:"object"`
	// Creates is how many creates the provider reports.
	Creates int `yaml:"creates,omitempty" json:"creates,omitempty"`
	// Update has the fields that show its update, and Fields those that it ends with.
	Update FieldValues `yaml:"update,omitempty" json:"update,omitempty"`
	Fields FieldValues `yaml:"fields,omitempty" json:"fields,omitempty"`
	// SecretKeys are the keys that have a value in its connection Secret.
	SecretKeys []string `yaml:"secretKeys,omitempty" json:"secretKeys,omitempty"`
	// Calls is left out where the calls to the cloud could not be seen.
	Calls ExpectedCalls `yaml:"calls,omitempty" json:"calls,omitzero"`
	// Edit is set if the run is about a derived edit of the resource.
	Edit *ExpectedEdit `yaml:"edit,omitempty" json:"edit,omitempty"`
}

// ExpectedCalls is what the clean runs have taught of one resource's calls to the cloud.
type ExpectedCalls struct {
	// Reads are the calls that change nothing, and Deletes those that change the cloud in a deletion.
	Reads   []string `yaml:"reads,omitempty" json:"reads,omitempty"`
	Deletes []string `yaml:"deletes,omitempty" json:"deletes,omitempty"`
	// Create is the call that makes the external resource, and Creates how often it succeeds.
	Create  string `yaml:"create,omitempty" json:"create,omitempty"`
	Creates int    `yaml:"creates,omitempty" json:"creates,omitempty"`
	// ID is where its reply has the ID of what it has made, if the cloud picks one.
	ID string `yaml:"id,omitempty" json:"id,omitempty"`
	// ByName says that the external name is the resource's identity: that ID, or else a name in the call.
	ByName bool `yaml:"byName,omitempty" json:"byName,omitempty"`
	// Imports says that an import with Observe alone finds the external resource. SeesDeletion says that
	// it does not after a deletion or, where there is no import, that the cloud then says that it has gone.
	Imports      bool `yaml:"imports,omitempty" json:"imports,omitempty"`
	SeesDeletion bool `yaml:"seesDeletion,omitempty" json:"seesDeletion,omitempty"`
}

// Of returns what is expected of one resource, which is nothing if that is not among them.
func (e Expected) Of(resource kube.Key) ExpectedResource {
	for _, r := range e.Resources {
		if r.Object == resource {
			return r
		}
	}
	return ExpectedResource{}
}

// FieldValues are values as text, by their paths.
type FieldValues map[string]string
