// Package conclusion turns all the attempts of a check or a survey into results, and says what to play next.
// It is pure: it starts no run, and reads no clock. A result is unknown until evidence makes it a pass, or a
// symptom that is the provider's fault makes it a fail. No attempt is left out, and their order does not matter.
package conclusion

import (
	"math"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Task is one playing of a plan that the conclusion asks for.
type Task struct {
	Plan *plan.Plan
	// Number counts the plan's tasks, from 1.
	Number int
	// Replay is set if only the part of the plan that has led to a symptom is to be played.
	Replay *plan.Replay
	// Batch keeps it from being played beside tasks that have another.
	Batch string
}

// IsRetryInPlace says whether it is the second try of a survey's stage.
func (t Task) IsRetryInPlace() bool { return t.Plan.TriesInPlace > 0 && t.Number > 1 }

// Played is how a task has gone.
type Played struct {
	History history.History
	// The history's checkpoints from the index From, and before To, are the task's own. A survey's
	// tasks share one history. EndsRun says that what follows them is the task's own too.
	From, To int
	EndsRun  bool
	// Unfinished says why its steps could not all be taken, if they could not.
	Unfinished string
	// GaveUp says that the resources were deleted after a checkpoint had ended the plan.
	GaveUp bool
}

// An Attempt is a task that has been played.
type Attempt struct {
	Task
	Played
	reading
}

// A reading is what one attempt says by itself.
type reading struct {
	// alwaysWrong are the symptoms that need no second look.
	alwaysWrong []judge.Symptom
	// symptoms are the others that tell of the provider. The first is the likeliest cause of the rest.
	symptoms []judge.Symptom
	// untested says why it has not shown what it was to show. mayRetry says that another try could.
	untested string
	mayRetry bool
	// missedRepeat says that its fault was for a repeat of a request, and that repeat did not come.
	missedRepeat bool
	// skipped says why its check does not apply.
	skipped string
	// proofs are those of each checkpoint, if it is complete.
	proofs map[kube.Key][]judge.Proof
}

// NewAttempt reads how a task has gone.
func NewAttempt(task Task, played Played) *Attempt {
	a := &Attempt{Task: task, Played: played}
	discounted := a.sortSymptoms()
	if a.untested == "" && len(a.symptoms)+len(a.alwaysWrong) == 0 {
		a.readEvidence()
	}
	if len(discounted) > 0 {
		a.untested += ", so this says nothing of the provider: " + summaries(discounted)
	}
	a.untested = a.plain(a.untested)
	return a
}

// isComplete says whether it was played to its end, met its fault, and showed nothing wrong.
func (r reading) isComplete() bool { return r.proofs != nil }

// sortSymptoms returns those that have a cause outside the provider.
func (a *Attempt) sortSymptoms() (discounted []judge.Symptom) {
	h := a.History
	if len(h.Existing) > 0 {
		a.untested = h.Existing[0].String()
	}
	for _, s := range judge.Between(h, a.From, a.To, a.EndsRun) {
		switch outside := a.outsideCause(s); {
		case s.Fatal && a.Plan.TriesInPlace > 0: // In a survey it has a row of its own.
		case outside != "":
			a.setUntested(outside, len(h.Existing) == 0)
			if s.Summary != "" {
				discounted = append(discounted, s)
			}
		case s.Always:
			a.alwaysWrong = append(a.alwaysWrong, s)
		case s.Summary == "":
			checkpoint := h.Checkpoints[s.Checkpoint].Name
			a.setUntested(s.Evidence, checkpoint != scenario.Idle && checkpoint != scenario.Connected)
		case a.isBadExample(s):
			a.setUntested("a copy never became Ready, with no fault: "+s.Evidence, !a.Plan.IsCleanRun)
		case a.isOutOfTime(s):
			a.setUntested("its time ran out with no error: "+s.Evidence, !a.Plan.IsCleanRun)
		default:
			a.symptoms = append(a.symptoms, s)
		}
	}
	return discounted
}

func (a *Attempt) setUntested(why string, mayRetry bool) {
	if a.untested == "" {
		a.untested = why
		a.mayRetry = mayRetry
	} else if !strings.Contains(a.untested, why) {
		a.untested += "; " + why
	}
}

func (a *Attempt) outsideCause(s judge.Symptom) string {
	switch {
	case s.Rule == judge.Panic || s.Rule == judge.Exit:
		return ""
	case len(a.History.Existing) > 0:
		return a.History.Existing[0].String()
	case judge.InjectionOf(a.History) == judge.GaveUp && s.Checkpoint >= a.Plan.CleanCheckpoints:
		return judge.GaveUp.String()
	}
	return judge.OutsideCause(a.History, s)
}

// isBadExample says whether a check's copy has failed before any fault. A survey is there to find those.
func (a *Attempt) isBadExample(s judge.Symptom) bool {
	isBeforeFault := a.Plan.Fault.Phase == "" || s.Checkpoint < a.Plan.CleanCheckpoints
	return s.Rule == judge.NotReady && isBeforeFault && a.Plan.TriesInPlace == 0
}

// isOutOfTime says whether a step may only be slow, where no clean run has shown how long it takes.
func (a *Attempt) isOutOfTime(s judge.Symptom) bool {
	if !a.Plan.IsCleanRun && a.Plan.TriesInPlace == 0 {
		return false
	}
	o := a.History.Checkpoints[s.Checkpoint].Get(s.Resource)
	switch s.Rule {
	case judge.NotReady:
		return o != nil && crossplane.ErrorOf(o) == "" && crossplane.Timeout(o) == 0
	case judge.NotUpdated:
		return judge.UpdateMayBeSlow(a.History, s)
	case judge.NotDeleted:
		return judge.MayBeSlow(a.History, s)
	}
	return false
}

// readEvidence is for an attempt with no symptom.
func (a *Attempt) readEvidence() {
	h := a.History
	checkpoints := a.Plan.Checkpoints(a.IsRetryInPlace())
	if a.Replay != nil {
		checkpoints = min(checkpoints, a.Replay.Checkpoints)
	}
	switch injection := judge.InjectionOf(h); {
	case a.Unfinished != "":
		a.setUntested("a plan could not be played: "+a.Unfinished, true)
	case a.To-a.From < checkpoints:
		a.setUntested("a plan was not seen to come to its end", true)
	case a.Plan.Check == plan.Import && len(h.Imports) > 0 && judge.LacksPolicies(h.Imports[0]):
		a.skipped = "its kind has no management policies, and so no import"
	case injection != judge.Injected:
		a.setUntested(injection.String(), injection != judge.NotWatched)
		a.missedRepeat = injection == judge.NoWrite && a.Plan.Fault.Nth > 1
	case a.Plan.Fault.HasFault() && a.To > a.Plan.CleanCheckpoints && !hasMetFault(h):
		a.setUntested(judge.NoWrite.String(), true)
	default:
		a.proofs = map[kube.Key][]judge.Proof{}
		for _, key := range a.Plan.Resources {
			for i := a.From; i < a.To; i++ {
				a.proofs[key] = append(a.proofs[key], judge.ProofOf(h.Until(i), plan.Unmasked(h, key)))
			}
		}
	}
}

func hasMetFault(h history.History) bool {
	_, found := h.FirstFault()
	return found
}

// lacksEvidence says whether any checkpoint of a complete attempt could not see what it needed.
func (r reading) lacksEvidence() bool {
	for _, proofs := range r.proofs {
		if slices.ContainsFunc(proofs, func(p judge.Proof) bool { return p.Lacks != "" }) {
			return true
		}
	}
	return false
}

// Suspicions names the rules that have found something of the provider's.
func (a *Attempt) Suspicions() (rules []string) {
	for _, s := range slices.Concat(a.alwaysWrong, a.symptoms) {
		rules = append(rules, s.Name)
	}
	return rules
}

// IsCleanRunOf says whether it is a clean run of a plan's resources that has ended well.
func (a *Attempt) IsCleanRunOf(p *plan.Plan) bool {
	return a.Plan.IsCleanRun && a.Replay == nil && a.isComplete() && slices.Contains(a.Plan.Resources, p.Resources[0])
}

func (a *Attempt) sawProviderEnd() bool {
	return slices.ContainsFunc(a.alwaysWrong, func(s judge.Symptom) bool { return s.Fatal })
}

// faultToEnd ranks the attempts that saw the provider end: the likeliest cause met its fault just before.
func (a *Attempt) faultToEnd() float64 {
	fault, found := a.History.FirstFault()
	exits := a.History.Exits
	if !found || len(exits) == 0 || exits[0].Seconds < fault.From {
		return math.Inf(1)
	}
	return exits[0].Seconds - fault.From
}

// plain returns a text with the examples' own names in it.
func (a *Attempt) plain(s string) string {
	if a.History.RunName() == "" {
		return s
	}
	return examples.WithoutRun(s, a.History.RunName())
}

// summaries says what some symptoms are, each once.
func summaries(symptoms []judge.Symptom) string {
	var all []string
	for _, s := range symptoms {
		if !slices.Contains(all, s.Summary) {
			all = append(all, s.Summary)
		}
	}
	return strings.Join(all, "; ")
}
