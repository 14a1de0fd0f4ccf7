package survey

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/text"
)

// rows returns one for each resource in each file, from the runs on the provider and on the older one.
func (s *Survey) rows(runs, older map[*examples.Subject]*run) (rows []Row) {
	for _, subject := range s.Subjects {
		results := runs[subject].results()
		results[plan.Upgrade] = s.upgradeOf(subject, older[subject].results())
		explainSkip(results, plan.Update, s.exemptions[subject].Update)
		explainSkip(results, plan.Import, s.exemptions[subject].Import)
		for _, e := range subject.Written {
			row := Row{File: e.File, APIVersion: e.GetAPIVersion(), Kind: e.GetKind(), Name: subject.Given.Name}
			rows = append(rows, s.withResults(row, results))
		}
	}
	for _, file := range s.Broken {
		if file.Manifests {
			rows = append(rows, s.withFailure(Row{File: file.File}, plan.Applies, file.Err.Error()))
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.File, b.File) })
	return rows
}

// explainSkip gives a result that is skipped a better reason, if there is one.
func explainSkip(results map[string]conclusion.Result, name, reason string) {
	if reason != "" && results[name].Verdict == judge.Skipped && results[plan.Ready].Verdict == judge.Pass {
		results[name] = conclusion.Result{Verdict: judge.Skipped, Reason: reason}
	}
}

func (s *Survey) withResults(row Row, results map[string]conclusion.Result) Row {
	row.Results = map[string]Result{}
	for name, result := range results {
		if name != plan.Upgrade || s.OlderCRDs != nil {
			row.Results[name] = Result{Result: result}
		}
	}
	return row
}

// withFailure is for a row that is no resource.
func (s *Survey) withFailure(row Row, name, reason string) Row {
	results := allResults(judge.Skipped, "this is no resource")
	results[name] = conclusion.Result{Verdict: judge.Fail, Reason: reason}
	return s.withResults(row, results)
}

func allResults(v judge.Verdict, reason string) map[string]conclusion.Result {
	results := map[string]conclusion.Result{}
	for _, name := range plan.SurveyResults {
		results[name] = conclusion.Result{Verdict: v, Reason: reason}
	}
	return results
}

// results returns each of a resource's. The run is nil if its pass has not started.
func (r *run) results() map[string]conclusion.Result {
	results := allResults(judge.Unknown, "the survey was stopped before this")
	switch {
	case r == nil:
		return results
	case r.applies.Verdict == judge.Unknown:
		results = allResults(judge.Unknown, "it is not known whether it can be applied")
	case r.skipped != "":
		results = allResults(judge.Skipped, r.skipped)
	case len(r.existing) > 0:
		results = allResults(judge.Skipped, r.existing[0].Cause())
		results[plan.Ready] = conclusion.Result{Reason: r.existing[0].String(), Cause: r.existing[0].Cause()}
	case r.life != nil:
		maps.Copy(results, r.life.results())
		if hooks, ready := examples.Hooks(r.Resource), results[plan.Ready]; hooks != "" {
			ready.Reason = strings.TrimPrefix(ready.Reason+"; "+hooks, "; ")
			results[plan.Ready] = ready
		}
	}
	results[plan.Applies] = r.applies
	return results
}

// results says of each stage that was not played why it was not.
func (l *life) results() map[string]conclusion.Result {
	results := l.conclude().Results
	for name, result := range results {
		if result.Reason == conclusion.NotPlayed && l.stopped != "" {
			result.Reason = "its run could not go on: " + l.stopped
			results[name] = result
		}
	}
	return results
}

// upgradeOf sums up a resource's run on the older provider.
func (s *Survey) upgradeOf(subject *examples.Subject, older map[string]conclusion.Result) conclusion.Result {
	if found := conversion.Lacks(subject.Resource, s.OlderCRDs, s.CRDs); len(found) > 0 {
		return conclusion.Result{Verdict: judge.Fail, Reason: found[0].Evidence, Cause: subject.Given.Kind + found[0].Cause}
	}
	for _, name := range []string{plan.Applies, plan.Ready} {
		switch result := older[name]; result.Verdict {
		case judge.Fail, judge.Skipped:
			return conclusion.Result{Verdict: judge.Skipped, Reason: "it does not work on the older provider: " + result.Reason}
		case judge.Unknown:
			return result
		}
	}
	if older[plan.Upgrade].Verdict == judge.Pass && older[plan.Delete].Verdict == judge.Fail {
		return older[plan.Delete]
	}
	return older[plan.Upgrade]
}

// providerFailure describes an end of the provider, or a panic that no resource's result has.
func (s *Survey) providerFailure(passes ...map[*examples.Subject]*run) string {
	h := s.campaign.ProviderHistory()
	for _, runs := range passes {
		for _, r := range runs {
			if r.hasRecoveredPanic() {
				h.Panics = slices.DeleteFunc(h.Panics, func(p history.Panic) bool { return !p.Fatal && r.isNamedBy(p.Line) })
			}
		}
	}
	var parts []string
	if len(h.Exits) > 0 {
		parts = append(parts,
			"the provider has ended by itself "+text.Count(len(h.Exits), "time")+", which can fail other results too")
	}
	for _, symptom := range judge.AlwaysWrong(h) {
		parts = append(parts, symptom.String())
	}
	return strings.Join(parts, ". ")
}

func (r *run) hasRecoveredPanic() bool {
	return r.life != nil && slices.ContainsFunc(r.life.attempts, func(a *conclusion.Attempt) bool {
		return slices.Contains(a.Suspicions(), judge.Panic.Name)
	})
}

// isNamedBy says whether a line of the provider's log is about the resource, or about its import.
func (r *run) isNamedBy(line string) bool { return strings.Contains(line, `"`+r.Resource.GetName()) }
