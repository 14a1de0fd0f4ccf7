package history

import "github.com/provider-repro/provider-repro/internal/lab/scenario"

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
	Scenario string `json:"scenario" secret:"no"`
	// Summary is the scenario's symptom, in words.
	Summary string   `json:"summary,omitempty"`
	Reports []string `json:"reports,omitempty" secret:"no"`
	Verdict Verdict  `json:"verdict"`
	// Reason explains any verdict but Reproduced.
	Reason  string  `json:"reason,omitempty"`
	Seconds float64 `json:"seconds"`

	Evidence        []string `json:"evidence"`
	MissingEvidence []string `json:"missingEvidence,omitempty"`
	// Refusals counts the usage creates that got a 403. It needs an audit log.
	Refusals *int   `json:"refusals,omitempty"`
	Rates    []Rate `json:"rates,omitempty" secret:"no"`
	// RefusedCalls has each address that the provider was not let reach during the run.
	RefusedCalls []RefusedCall `json:"refusedCalls,omitempty"`
	// Leaks names the external resources that outlived their resources.
	Leaks []string `json:"leaks,omitempty"`
	// Left names what the clean-up could not remove from the cloud.
	Left []string `json:"left,omitempty"`

	// Linked names the modules that the provider was relinked against.
	Linked   string            `json:"linked,omitempty" secret:"no"`
	Versions map[string]string `json:"versions,omitempty" secret:"no"`

	Timeline []Event `json:"timeline"`
	// Symptom is when the bug showed.
	Symptom *Span `json:"symptom,omitempty"`
	// Writes are the provider's, if the user has asked for them.
	Writes []Write `json:"writes,omitempty"`
	// Calls are the provider's to its cloud, if the user has asked for the writes.
	Calls []Call `json:"calls,omitempty"`
	// Account is the value of ${Account} in --cloud-header.
	Account string `json:"account,omitempty" secret:"no"`
	// File is the scenario. It loses the values of its Secrets on its way out.
	File string `json:"file,omitempty" secret:"file"`
}

// Unplayed returns the result of a run that did not start.
func Unplayed(s scenario.Scenario, v Verdict, reason string) Result {
	return Result{
		Scenario: s.Name(), Summary: s.Symptom, Reports: s.Reports,
		Verdict: v, Reason: reason, Evidence: []string{}, Timeline: []Event{},
	}
}

// A Rate is how often one user made one kind of request, in the whole cluster.
type Rate struct {
	Phase     string  `json:"phase"`
	User      string  `json:"user"`
	Verb      string  `json:"verb"`
	Requests  int     `json:"requests"`
	PerSecond float64 `json:"perSecond"`
}

// A Span is part of a run, in seconds from its start.
type Span struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

// A Ruling is what a rule of repro check says of a replay.
type Ruling struct {
	Verdict Verdict
	// Reason is the evidence of a symptom that has shown, and else explains the verdict.
	Reason string
	// Seconds is when that symptom was seen.
	Seconds float64
}
