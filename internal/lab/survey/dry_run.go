package survey

import (
	"context"
	"fmt"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/admission"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/text"
)

// DryRun returns rows in which only applies has a verdict, and says what a survey would play. It needs no cluster.
func (s *Survey) DryRun(ctx context.Context) []Row {
	offline := server{create: admission.NewValidator(s.CRDs).Create, evidence: "the API server's validation took it"}
	runs := map[*examples.Subject]*run{}
	for _, subject := range s.Subjects {
		if ctx.Err() != nil {
			break
		}
		r := &run{Subject: subject, applies: offline.applies(ctx, subject)}
		if r.lacksOnlyData() {
			r.applies = conclusion.Result{Reason: r.applies.Reason}
		}
		r.skipped = r.whyNotPlayable()
		runs[subject] = r
	}
	var playable []*examples.Subject
	for _, subject := range s.Subjects {
		if r := runs[subject]; r != nil && r.wouldBePlayed(runs) {
			playable = append(playable, subject)
		}
	}
	s.Say(fmt.Sprintf("A survey would play %d of %s, from %s", len(playable), text.Count(len(s.Subjects), "resource"),
		text.Count(len(examples.ByFile(playable)), "file")))
	for _, subject := range playable {
		runs[subject].skipped = "this is a dry run, and a survey would play it"
	}
	rows := s.rows(runs, nil)
	for _, row := range rows {
		for name, result := range row.Results {
			if name != plan.Applies && result.Verdict != judge.Skipped {
				row.Results[name] = Result{Result: conclusion.Result{Verdict: judge.Skipped, Reason: "this is a dry run"}}
			}
		}
	}
	return rows
}

// lacksOnlyData says whether applies fails over a value of --data-source. That is no fault of the example's.
func (r *run) lacksOnlyData() bool {
	return r.applies.Verdict == judge.Fail && strings.Contains(r.applies.Reason, "${data.")
}

// wouldBePlayed notes why not, if a resource that it needs is to blame.
func (r *run) wouldBePlayed(runs map[*examples.Subject]*run) bool {
	for _, needed := range r.Needs {
		if other := runs[needed]; r.skipped == "" && (other == nil || !other.wouldBePlayed(runs)) {
			r.skipped = fmt.Sprintf("it needs %s in %s, which would not be played", needed.Given, needed.Written[0].File)
		}
	}
	return r.skipped == "" && r.applies.Verdict == judge.Pass
}
