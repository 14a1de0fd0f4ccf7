package history

// An Existing is a resource that has found its external resource there already, and so was released.
type Existing struct {
	Moment
	ExternalName string `json:"externalName,omitempty"`
	// Changed says that the provider was stopped too late, and may have updated it.
	Changed bool `json:"changed,omitempty"`
}

func (e Existing) String() string {
	outcome := "It is unchanged"
	if e.Changed {
		outcome = "The provider may have updated it to match the manifest, so compare the two"
	}
	return "the external resource of " + e.Object.String() + " was there already, so the resource was released. " +
		outcome + ". Give the example another name, or add --adopt on a server that can be thrown away"
}
