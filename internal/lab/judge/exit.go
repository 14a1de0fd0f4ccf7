package judge

import "github.com/provider-repro/provider-repro/internal/lab/history"

// Exit finds an end of the provider that repro did not cause.
var Exit = &Rule{
	Name: "exit", Summary: "The provider exits", Expected: "it runs until it is stopped", Verdict: Fail,
	Always: true, Permanent: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if len(h.Exits) == 0 || h.Exits[0].Seconds > at.Seconds {
			return nil
		}
		return &Symptom{
			Evidence: "it ended with " + h.Exits[0].Status + ", and its log ends:\n" + h.Exits[0].Log, Fatal: true,
		}
	},
}
