package judge

import (
	"regexp"
	"slices"

	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// recovered matches controller-runtime's line about a panic. Its groups are the panic's value and its place.
var recovered = regexp.MustCompile(`^.*"panic": ?"((?:[^"\\]|\\.)*)".*?\\npanic\(.*?\\t.*?\\t(\S+\.go:\d+).*$`)

// mostPanics is how many a run waits through. A reconcile that panics reports nothing, so no wait would end.
const mostPanics = 8

// Panic finds one that has ended the provider, or that a reconcile of the run's has recovered from.
var Panic = &Rule{
	Name: "panic", Summary: "The provider panics", Expected: "no panic", Verdict: Fail, Always: true, Permanent: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		panics := slices.DeleteFunc(slices.Clone(h.Panics), func(p history.Panic) bool { return p.Seconds > at.Seconds })
		if len(panics) == 0 {
			return nil
		}
		first := panics[0]
		return &Symptom{
			Resource: first.Object,
			Evidence: "its log says " + recovered.ReplaceAllString(first.Line, "$1, at $2"),
			Fatal:    first.Fatal,
			StopsRun: !first.Fatal && len(panics) >= mostPanics,
		}
	},
}

// IsSamePanic says whether two lines tell of a panic at one place in the code.
func IsSamePanic(a, b history.Panic) bool {
	return recovered.ReplaceAllString(a.Line, "$2") == recovered.ReplaceAllString(b.Line, "$2")
}
