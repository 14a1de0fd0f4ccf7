package judge

import (
	"regexp"

	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// recovered matches controller-runtime's line about a panic. Its groups are the panic's value and its place.
var recovered = regexp.MustCompile(`^.*"panic": ?"((?:[^"\\]|\\.)*)".*?\\npanic\(.*?\\t.*?\\t(\S+\.go:\d+).*$`)

// Panic finds one that has ended the provider, or that a reconcile of the run's has recovered from.
var Panic = &Rule{
	Name: "panic", Summary: "The provider panics", Expected: "no panic", Verdict: Fail, Lasts: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		for _, p := range h.Panics {
			if p.Seconds <= at.Seconds {
				return &Symptom{Evidence: "its log says " + recovered.ReplaceAllString(p.Line, "$1, at $2"), Fatal: p.Fatal}
			}
		}
		return nil
	},
}
