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
}

// FieldValues are values as text, by their paths.
type FieldValues map[string]string
