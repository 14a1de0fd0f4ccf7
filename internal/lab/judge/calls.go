package judge

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// What the rules know of a resource's calls to the cloud.

// Reads returns the calls of a resource that change nothing, since many APIs send those as POST
// too. They are those of an import with Observe alone. Where that does not work, they are those
// after the first idle checkpoint, if the provider has reported no operation then.
func Reads(h history.History, resource kube.Key) (names []string) {
	if want := h.Expected.Of(resource).Calls.Reads; len(want) > 0 {
		return want
	}
	var calls []history.Call
	for _, i := range h.Imports {
		if i.Object == resource && i.As == scenario.Observe {
			calls = append(calls, h.CallsFor(history.SecondOf(resource), i.Seconds, i.Ended)...)
		}
	}
	idle := slices.IndexFunc(h.Checkpoints, func(c history.Checkpoint) bool { return c.Name == scenario.Idle })
	if idle >= 0 && idle+1 < len(h.Checkpoints) && !exists(FirstImport(h, resource)) {
		from, to := h.Checkpoints[idle].Seconds, h.Checkpoints[idle+1].Seconds
		if len(operations(h, resource, from, to)) > 0 {
			return nil
		}
		calls = append(calls, h.CallsFor(resource, from, to)...)
	}
	for _, c := range calls {
		names = append(names, c.Name)
	}
	return distinct(names)
}

func changeCalls(h history.History, resource kube.Key, reads []string, from, to float64) []history.Call {
	return slices.DeleteFunc(h.CallsFor(resource, from, to), func(c history.Call) bool { return !c.IsChange(reads) })
}

// Changes names what the provider has done to a resource's external resource in some time: the
// calls that really went out, if those can be told from reads, and else what it has reported.
func Changes(h history.History, resource kube.Key, from, to float64) []string {
	return namesOf(changesBy(h, resource, Reads(h, resource), from, to))
}

// A change is a call, or an operation that the provider has reported.
type change struct {
	name           string
	started, ended float64
}

func changesBy(h history.History, resource kube.Key, reads []string, from, to float64) (changes []change) {
	for _, c := range changeCalls(h, resource, reads, from, to) {
		if len(reads) > 0 || c.Method != http.MethodPost {
			changes = append(changes, change{name: c.Name, started: c.Seconds, ended: max(c.Seconds, c.Ended)})
		}
	}
	if len(reads)+len(changes) > 0 {
		return changes
	}
	for _, op := range h.Operations {
		if op.Object == resource && op.Seconds > from && op.Seconds <= to {
			changes = append(changes, change{name: op.Verb, started: op.Seconds, ended: op.Seconds})
		}
	}
	return changes
}

func namesOf(changes []change) (names []string) {
	for _, c := range changes {
		names = append(names, c.name)
	}
	return names
}

func operations(h history.History, resource kube.Key, from, to float64) (verbs []string) {
	for _, op := range h.Operations {
		if op.Object == resource && op.Seconds > from && op.Seconds <= to {
			verbs = append(verbs, op.Verb)
		}
	}
	return verbs
}

// LearnCalls returns what one clean run teaches of a resource's calls.
func LearnCalls(h history.History, resource kube.Key) scenario.ExpectedCalls {
	e := scenario.ExpectedCalls{Reads: Reads(h, resource)}
	ready, steady := h.Last(scenario.Ready), h.Last(scenario.Steady)
	if len(e.Reads) == 0 {
		return e
	}
	made := slices.DeleteFunc(changeCalls(h, resource, e.Reads, 0, ready.Seconds),
		func(c history.Call) bool { return !c.Succeeded() })
	// The create is the first change that has the external name, or else the first of all.
	for _, c := range slices.Backward(made) {
		if x := steady.Exchange(resource, c.Name); x.NameAt != "" || x.SendsName || !e.ByName {
			e.Create = c.Name
			e.ID = cmp.Or(x.NameAt, x.IDAt)
			e.ByName = x.NameAt != "" || x.SendsName && x.IDAt == ""
		}
	}
	for _, c := range made {
		if c.Name == e.Create {
			e.Creates++
		}
	}
	for _, c := range changeCalls(h, resource, e.Reads, h.DeletedAt(resource), math.Inf(1)) {
		if c.Succeeded() && !slices.Contains(e.Deletes, c.Name) {
			e.Deletes = append(e.Deletes, c.Name)
		}
	}
	e.Imports = exists(FirstImport(h, resource))
	e.SeesDeletion = WhyLeakIsUnseen(h, resource) == ""
	return e
}

// creates returns the creates of a resource that have each made something of their own, as far
// as the calls show, since the last delete. A retry with the same idempotency token is right, so
// what the emulator has made before it is returned apart.
func creates(h history.History, want scenario.ExpectedResource, by float64) (made, byEmulator []history.Call) {
	for _, c := range h.CallsFor(want.Object, 0, by) {
		switch {
		case !c.Succeeded():
		case c.Name == want.Calls.Create:
			for _, earlier := range made {
				if c.Token != "" && c.Token == earlier.Token && (c.ID != earlier.ID || c.ID == "") {
					byEmulator = append(byEmulator, earlier)
				}
			}
			made = append(slices.DeleteFunc(made, func(earlier history.Call) bool {
				return c.Token != "" && c.Token == earlier.Token || c.ID != "" && c.ID == earlier.ID
			}), c)
		case slices.Index(want.Calls.Deletes, c.Name) == len(want.Calls.Deletes)-1 && len(want.Calls.Deletes) > 0:
			made = made[:max(0, len(made)-1)]
		}
	}
	return made, byEmulator
}

// emulatorsIDs returns those that a run's emulator has made against an idempotency token.
func emulatorsIDs(h history.History, by float64) (ids []string) {
	for _, want := range h.Expected.Resources {
		_, byEmulator := creates(h, want, by)
		for _, c := range byEmulator {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// FirstImport returns a resource's, which is empty if there is none.
func FirstImport(h history.History, resource kube.Key) history.Import {
	if i := slices.IndexFunc(h.Imports, func(i history.Import) bool { return i.Object == resource }); i >= 0 {
		return h.Imports[i]
	}
	return history.Import{}
}

func exists(i history.Import) bool { return i.Second != nil && crossplane.AsAwaited(i.Second) }

// LacksPolicies says whether an import has failed since its kind has no management policies.
func LacksPolicies(i history.Import) bool {
	return crossplane.RefusesPolicies(i.Second) || strings.Contains(i.Refusal, "spec.managementPolicies")
}

// importSays is evidence: how a second resource has ended.
func importSays(h history.History, i history.Import) string {
	if i.Second == nil {
		return cmp.Or(i.Refusal, "the second resource has gone")
	}
	return LastError(h, i.Second, i.Ended)
}
