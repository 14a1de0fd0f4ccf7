package scenario

import (
	"errors"
	"fmt"
)

// A Verdict is what a run says about its bug.
type Verdict string

// The verdicts.
const (
	Reproduced    Verdict = "reproduced"     // The signature held, and the remedy cleared it.
	NotReproduced Verdict = "not-reproduced" // The set-up was reached, and the bug did not appear.
	Error         Verdict = "error"          // The run says nothing about the bug.
	Skipped       Verdict = "skipped"        // It cannot be played here.
)

// A Result is one run. Its JSON is what `repro run --json` prints.
type Result struct {
	Scenario string   `json:"scenario"`
	Reports  []string `json:"reports,omitempty"`
	Verdict  Verdict  `json:"verdict"`
	// Reason explains any verdict but Reproduced.
	Reason  string  `json:"reason,omitempty"`
	Seconds float64 `json:"seconds"`

	Evidence        []string `json:"evidence"`
	MissingEvidence []string `json:"missingEvidence,omitempty"`
	// Refusals counts the usage creates that got a 403. It needs an audit log.
	Refusals *int   `json:"refusals,omitempty"`
	Rates    []Rate `json:"rates,omitempty"`

	// Linked names the modules that the provider was relinked against.
	Linked   string            `json:"linked,omitempty"`
	Versions map[string]string `json:"versions,omitempty"`

	Timeline []Event `json:"timeline"`
}

// Unplayed returns the result of a run that did not start.
func (s Scenario) Unplayed(v Verdict, reason string) Result {
	return Result{Scenario: s.Name, Reports: s.Reports, Verdict: v, Reason: reason, Evidence: []string{}, Timeline: []Event{}}
}

// An Event is one line of a timeline.
type Event struct {
	Seconds float64 `json:"seconds"`
	Act     string  `json:"act"`
	Lane    Lane    `json:"lane"`
	State   State   `json:"state,omitempty"`
	Text    string  `json:"text"`
}

// A Lane is who or what an event is about.
type Lane string

// The lanes.
const (
	LaneRunner    Lane = "repro"
	LaneNamespace Lane = "namespace"
	LaneResource  Lane = "resource"
	LaneUsage     Lane = "usage"
	LaneConfig    Lane = "config"
	LaneExternal  Lane = "external"
	LaneAPI       Lane = "api"
)

// A State is how a lane stands after an event.
type State string

// The states.
const (
	Present  State = "present"
	Deleting State = "deleting"
	Failing  State = "failing"
	Gone     State = "gone"
)

// An ending is an error with which a step gives a verdict of its own.
type ending struct {
	verdict Verdict
	reason  string
}

func (e ending) Error() string { return e.reason }

func notReproduced(format string, args ...any) error {
	return ending{NotReproduced, fmt.Sprintf(format, args...)}
}

func skip(reason string) error { return ending{Skipped, reason} }

func judge(err error) (Verdict, string) {
	if err == nil {
		return Reproduced, ""
	}
	if e, ok := errors.AsType[ending](err); ok {
		return e.verdict, e.reason
	}
	return Error, err.Error()
}
