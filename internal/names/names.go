// Package names holds the labels, user agents and words that the provider writes
// and the runner reads.
package names

const (
	// Prefix starts all our labels. A resource's labels under it are copied to
	// its external resource, as a real provider copies tags.
	Prefix = "repro.crossplane.io/"

	// TypeLabel holds a backend object's Terraform type.
	TypeLabel = Prefix + "type"
	// RunLabel marks all that one run of a scenario has made.
	RunLabel = Prefix + "run"

	// IDAnnotation holds a backend object's ID, which is its external name.
	IDAnnotation = Prefix + "id"
	// CreatedForAnnotation names the resource that a backend object was made for.
	CreatedForAnnotation = Prefix + "created-for"

	// ProviderAgent is the user agent of the provider's controllers.
	ProviderAgent = "provider-repro"
	// BackendAgent is the user agent of the backend, which plays the cloud.
	BackendAgent = "provider-repro-backend"
	// RunnerAgent is the user agent of repro.
	RunnerAgent = "repro"

	// Turns is how many reconciles of one kind work at once, without --stock-wiring.
	Turns = 16

	// NoUsageFinalizer is Connect's error where the linked runtime lacks that feature.
	NoUsageFinalizer = "usageFinalizer: true needs crossplane-runtime v2.5, " +
		"and this provider is linked against an older one"
)
