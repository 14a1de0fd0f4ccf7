package check

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// The checks.
const (
	Lifecycle         = "lifecycle"
	Settles           = "settles"
	Policies          = "policies"
	NamespaceDeletion = "namespace-deletion"
	ConfigInUse       = "config-in-use"
	Crash             = "crash"
	APIErrors         = "api-errors"
	StaleCache        = "stale-cache"
)

// Names has each check, in order.
var Names = []string{Lifecycle, Settles, Policies, NamespaceDeletion, ConfigInUse, Crash, APIErrors, StaleCache}

// A Verdict is what a check says of the provider.
type Verdict string

// The verdicts.
const (
	Pass    Verdict = "pass"
	Fail    Verdict = "fail"
	Unknown Verdict = "unknown" // It could not see what it needed.
	Skipped Verdict = "skipped" // It does not apply to these manifests.
)

// A Result is one check. Its JSON is what `repro check --json` prints.
type Result struct {
	Check    string    `json:"check"`
	Verdict  Verdict   `json:"verdict"`
	Plans    int       `json:"plans"`
	Seconds  float64   `json:"seconds"`
	Findings []Finding `json:"findings"`
	// Notes say what was not tried, or could not be seen.
	Notes []string `json:"notes,omitempty"`
	// Allowed says that the user has allowed each of its failures.
	Allowed bool `json:"allowed,omitempty"`
}

// A Finding is one cause, which a replay has confirmed.
type Finding struct {
	Summary string `json:"summary"`
	// Verdict is pass for behaviour that upstream has designed.
	Verdict  Verdict  `json:"verdict"`
	Evidence []string `json:"evidence"`
	// Replay is the path of its scenario file.
	Replay string `json:"replay"`
	// Known is the scenario in the catalogue that it matches.
	Known string `json:"known,omitempty"`

	// Clean and Faulty are for a report to draw.
	Clean, Faulty scenario.Result `json:"-"`
}

// note adds a note once, and lowers a pass to the verdict given.
func (r *Result) note(v Verdict, note string) {
	if note != "" && !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
	if order := []Verdict{Pass, Skipped, Unknown, Fail}; slices.Index(order, v) > slices.Index(order, r.Verdict) {
		r.Verdict = v
	}
}

// Allow marks the failures of these checks and known scenarios as allowed.
func Allow(results []Result, names []string) {
	for i, r := range results {
		results[i].Allowed = r.Verdict == Fail && (slices.Contains(names, r.Check) ||
			!slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Verdict == Fail && !slices.Contains(names, f.Known) }))
	}
}

// Status returns 1 if a check failed, else 2 if none gave an answer, else 0.
func Status(results []Result) int {
	switch {
	case slices.ContainsFunc(results, func(r Result) bool { return r.Verdict == Fail && !r.Allowed }):
		return 1
	case slices.ContainsFunc(results, func(r Result) bool { return r.Verdict == Fail || r.Verdict == Pass }):
		return 0
	}
	return 2
}
