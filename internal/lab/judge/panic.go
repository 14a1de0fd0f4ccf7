package judge

import "github.com/provider-repro/provider-repro/internal/lab/history"

// Panic finds one that has ended the provider, or that a reconcile of the run's has recovered from.
var Panic = &Rule{
	Name: "panic", Summary: "The provider panics", Expected: "no panic", Verdict: Fail, Lasts: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		for _, p := range h.Panics {
			if p.Seconds <= at.Seconds {
				return &Symptom{Evidence: "its log says " + p.Line, Fatal: p.Fatal}
			}
		}
		return nil
	},
}
