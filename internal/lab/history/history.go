// Package history is the record of one run, as plain data: what repro did, how the objects
// changed, and what the provider was seen to do. Playing writes it, and rules and reports
// read nothing else. Each time in it is in seconds from the run's start.
package history

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Version is that of the saved form, which is the JSON of a History.
const Version = "v1alpha1"

// A History is one run. Each list is in order, and only grows.
type History struct {
	Version string `json:"version" secret:"no"`
	// Unique has the values that the placeholders took. The first is the run's name.
	Unique   []string          `json:"unique"`
	Expected scenario.Expected `json:"expected,omitzero"`
	// Account is the value of ${Account} in the header that the cloud's proxy has added, if it has added one.
	Account string `json:"account,omitempty" secret:"no"`
	// AccountsAreApart says that another account has been seen to lack what a run has made in its own.
	AccountsAreApart bool `json:"accountsAreApart,omitempty"`

	// What repro did.
	Checkpoints []Checkpoint `json:"checkpoints,omitempty"`
	Intercepts  []Intercept  `json:"intercepts,omitempty"`
	Kills       []float64    `json:"kills,omitempty"`
	Wakes       []Moment     `json:"wakes,omitempty"`
	Edits       []Moment     `json:"edits,omitempty"`
	Deletions   []Moment     `json:"deletions,omitempty"`
	Imports     []Import     `json:"imports,omitempty"`
	Existing    []Existing   `json:"existing,omitempty"`
	Drifts      []Drift      `json:"drifts,omitempty"`
	// Plantings has each time that a Secret was given new random values.
	Plantings []Moment `json:"plantings,omitempty"`
	// RefusedPatches has the API server's error for each optional patch that it has found invalid.
	RefusedPatches []string `json:"refusedPatches,omitempty"`
	// RefusedCRDs has the error of each new CRD that an upgrade could not apply.
	RefusedCRDs []string `json:"refusedCRDs,omitempty"`

	// What the provider did.
	States     []State     `json:"states,omitempty"`
	Warnings   []Moment    `json:"warnings,omitempty"`
	Operations []Operation `json:"operations,omitempty"`
	Writes     []Write     `json:"writes,omitempty"`
	Calls      []Call      `json:"calls,omitempty"`
	Panics     []Panic     `json:"panics,omitempty"`
	// RefusedCalls has each address that it was not let reach.
	RefusedCalls []RefusedCall `json:"refusedCalls,omitempty"`
	// Made has each external resource that has appeared in our provider's backend. Its key has no kind.
	Made []Moment `json:"made,omitempty"`
	// Exits are those that repro did not cause.
	Exits []Exit `json:"exits,omitempty"`
	// Watched says that the proxy has read the provider's watch of the run's objects, and so can hold it back.
	Watched bool `json:"watched,omitempty"`

	// What the audit log has: sweeps of the run's namespace, the messages with which the
	// create of a usage was refused, and the verbs of our provider's calls to its backend.
	Sweeps       []float64 `json:"sweeps,omitempty"`
	Refusals     []string  `json:"refusals,omitempty"`
	BackendCalls []string  `json:"backendCalls,omitempty"`

	Timeline []Event `json:"timeline,omitempty"`
}

// Load reads a history that was saved.
func Load(path string) (h History, err error) {
	b, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(b, &h)
	}
	if err == nil && h.Version != Version {
		err = fmt.Errorf("its version is %q, and this repro reads %s", h.Version, Version)
	}
	if err != nil {
		return h, fmt.Errorf("cannot read the history %s: %w", path, err)
	}
	return h, nil
}

// A Moment is when something happened to an object.
type Moment struct {
	Seconds float64  `json:"seconds"`
	Object  kube.Key `json:"object"`
}

// A Checkpoint is how things stood at a step of that name. It has no Secret's value.
type Checkpoint struct {
	Name    scenario.Checkpoint `json:"name"`
	Seconds float64             `json:"seconds"`
	// About names the objects that the step is about, which may have gone.
	About     []kube.Key     `json:"about,omitempty"`
	Resources []*kube.Object `json:"resources,omitempty"`
	Usages    []*kube.Object `json:"usages,omitempty"`
	Others    []*kube.Object `json:"others,omitempty"`
	// Cloud is nil where the cloud cannot be seen.
	Cloud *Listing `json:"cloud,omitempty"`
	// Exchanges is what the bodies of the calls so far have shown.
	Exchanges []Exchange `json:"exchanges,omitempty"`
	// Secrets has a checksum of each connection Secret's values, with a key that is never kept.
	Secrets map[string]string `json:"secrets,omitempty" secret:"no"`
	// Search is set at a checkpoint named searched.
	Search *Search `json:"search,omitempty"`
	// Unreadable has the error of each resource that could not be read after an upgrade.
	Unreadable []string `json:"unreadable,omitempty"`
}

// InListing is the source of a listing's traces.
const InListing = "the cloud's listing"

// A Search is one for the values of the run's Secrets.
type Search struct {
	// Places are those that were searched.
	Places []string `json:"places,omitempty"`
	// Found says which value is in which of them.
	Found []string `json:"found,omitempty"`
}

// A Drift is a step of that name. Its Moment is that of the resource, which is paused until it has ended.
type Drift struct {
	Moment
	Ended float64        `json:"ended"`
	How   scenario.Drift `json:"how"`
	// Direct says that the external resource is an object of the control plane, to which repro has written itself.
	Direct bool `json:"direct,omitempty"`
	// Second is the resource that has done it otherwise, as it was last seen.
	Second *kube.Object `json:"second,omitempty"`
	// Obstacle says why it could not be done, if it could not.
	Obstacle string `json:"obstacle,omitempty"`
	// Cloud is the listing at its end, or nil where the cloud cannot be seen.
	Cloud *Listing `json:"cloud,omitempty"`
}

// A Listing is one of the run's external resources, or why that failed.
type Listing struct {
	Externals []string `json:"externals,omitempty"`
	Error     string   `json:"error,omitempty"`
	// Covers has the resources whose external resources this listing or an earlier one has had. It may
	// be unable to show those of the others.
	Covers []kube.Key `json:"covers,omitempty"`
	// Traces are those of the run's edit in what was listed.
	Traces []string `json:"traces,omitempty"`
}

// An Intercept is a step of that name, or an interceptCloud step.
type Intercept struct {
	Seconds float64            `json:"seconds"`
	Step    scenario.Intercept `json:"step"`
}

// An Import is one second resource that a step of that name has made. Its Moment is that of the first.
type Import struct {
	Moment
	Ended        float64         `json:"ended"`
	As           scenario.Import `json:"as"`
	ExternalName string          `json:"externalName"`
	// Second is as it was last seen. If it is nil, Refusal says why it could not be made.
	Second  *kube.Object `json:"second,omitempty"`
	Refusal string       `json:"refusal,omitempty"`
}

// SecondOf returns the key of the resource that an import or a drift makes.
func SecondOf(first kube.Key) kube.Key {
	first.Name += scenario.SecondSuffix
	return first
}

// A State is a resource after a change of its external name or its conditions.
type State struct {
	Moment
	ExternalName string           `json:"externalName,omitempty"`
	Conditions   []kube.Condition `json:"conditions,omitempty"`
}

// An Operation is a create, update or delete in the cloud that the provider has reported as done.
type Operation struct {
	Moment
	Verb string `json:"verb" secret:"no"`
}

// ExternalNameID is the key of the external name among a write's IDs.
const ExternalNameID = "external name"

// A Write is a request of the provider's that changes an object. Seconds is when it came.
type Write struct {
	Seconds float64 `json:"seconds"`
	Ended   float64 `json:"ended"`
	// Intercept counts the intercept steps that came before it.
	Intercept int    `json:"intercept"`
	Verb      string `json:"verb" secret:"no"`
	Group     string `json:"group,omitempty" secret:"no"`
	// Resource is as in an RBAC rule, such as requests/status.
	Resource string `json:"resource" secret:"no"`
	// Kind is empty if the cluster was not seen to serve the resource.
	Kind string `json:"kind,omitempty" secret:"no"`
	Name string `json:"name"`
	// Owner is the name of the object's controller.
	Owner     string `json:"owner,omitempty"`
	OwnerKind string `json:"ownerKind,omitempty" secret:"no"`
	// Nth counts the writes like it since the last intercept step.
	Nth int `json:"nth"`
	// Code is the status that the provider got, or 0 if it got no answer.
	Code int `json:"code,omitempty"`
	// Fault describes the fault that it met, if it met one.
	Fault string `json:"fault,omitempty"`
	// Changes are the paths of the fields that it would store, and that differ from the last write that has.
	Changes []string `json:"changes,omitempty"`
	// IDs are what it says of the external resource's identity, by path. A refused write has them too.
	IDs map[string]string `json:"ids,omitempty"`
	// CreatePending is the annotation in which the runtime notes when it has last begun a create.
	CreatePending string `json:"createPending,omitempty"`
}

// IsTo says whether it is a write to an object, and not to one of another kind with the same name.
func (w Write) IsTo(key kube.Key) bool {
	return w.Name == key.Name && w.Group == key.Group && cmp.Or(w.Kind, key.Kind) == key.Kind
}

// IsToConfig picks out a config's count of its users, which is no part of a resource's life.
func (w Write) IsToConfig() bool { return strings.Contains(w.Resource+"/", "providerconfigs/") }

// For returns the kind and the name of the object's controller, or else of the object.
func (w Write) For() (kind, name string) {
	if w.Owner != "" {
		return w.OwnerKind, w.Owner
	}
	return w.Kind, w.Name
}

func (w Write) String() string {
	outcome := w.Fault
	if outcome == "" {
		outcome = fmt.Sprint(w.Code, " ", http.StatusText(w.Code))
	}
	return fmt.Sprintf("%s %s %s: %s", w.Verb, w.Resource, w.Name, outcome)
}

// A Panic is a line of the provider's log that tells of one.
type Panic struct {
	Seconds float64 `json:"seconds"`
	Line    string  `json:"line"`
	// Object is the resource that the line names, if it names one.
	Object kube.Key `json:"object,omitzero"`
	// Fatal says that it has ended the provider. Else a reconcile has recovered from it.
	Fatal bool `json:"fatal,omitempty"`
}

// An Exit is an end of the provider's process.
type Exit struct {
	Seconds float64 `json:"seconds"`
	Status  string  `json:"status"`
	// Log is the end of its log.
	Log string `json:"log"`
}
