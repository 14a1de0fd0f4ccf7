package history

import (
	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// An Existing is a resource that was released, since it could reach what was in the cloud before the run.
type Existing struct {
	Moment
	ExternalName string `json:"externalName,omitempty"`
	// Changed says that the provider was stopped too late, and may have updated it.
	Changed bool `json:"changed,omitempty"`
	// CannotCreate says that its policies have no Create. The runtime then goes on even if it has found nothing.
	CannotCreate bool `json:"cannotCreate,omitempty"`
}

// ExistingOf describes a resource that has been stopped, in time or too late.
func ExistingOf(o *kube.Object, seconds float64, isLate bool) Existing {
	return Existing{
		Moment:       Moment{Seconds: seconds, Object: kube.KeyOf(o)},
		ExternalName: crossplane.ExternalNameOf(o),
		Changed:      isLate && crossplane.UpdatesExternal(o),
		CannotCreate: !crossplane.CreatesExternal(o),
	}
}

// Cause says in short why the resource was released.
func (e Existing) Cause() string {
	if e.CannotCreate {
		return "its policies have no Create"
	}
	return "its external resource was there already"
}

func (e Existing) String() string {
	outcome := "It is unchanged"
	if e.Changed {
		outcome = "The provider may have updated it to match the manifest, so compare the two"
	}
	if e.CannotCreate {
		return "the policies of " + e.Object.String() + " have no Create, so it was released: " +
			"if its external resource exists, this run has not made that. " +
			outcome + ". Give the example the policy Create, or add --adopt on a server that can be thrown away"
	}
	return "the external resource of " + e.Object.String() + " was there already, so the resource was released. " +
		outcome + ". Give the example another name, or add --adopt on a server that can be thrown away"
}
