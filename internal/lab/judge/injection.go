package judge

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// An Injection says whether a run met the fault that it was to meet.
type Injection int

// The injections.
const (
	Injected   Injection = iota // It did, or it was to meet none.
	NoWrite                     // The write or call that was to meet it did not come.
	GaveUp                      // The provider gave up on the held write before it was killed.
	NotWatched                  // The proxy saw no watch that it could hold back.
)

func (i Injection) String() string {
	return []string{
		"the fault was injected",
		"the request that was to meet the fault did not come",
		"the provider gave up on the held request before it could be killed",
		"the provider has no watch that the proxy can hold back",
	}[i]
}

// InjectionOf looks at the first intercept of a run that has a fault.
func InjectionOf(h history.History) Injection {
	i := slices.IndexFunc(h.Intercepts, func(i history.Intercept) bool { return i.Step.HasFault() })
	if i < 0 {
		return Injected
	}
	step := h.Intercepts[i].Step
	holdsForKill := step.Hold != "" && step.For == 0
	request, came := h.FirstFault()
	switch {
	case !came:
		return NoWrite
	case holdsForKill && (len(h.Kills) == 0 || request.To < h.Kills[0]):
		return GaveUp
	case holdsForKill && request.From > h.Kills[0]:
		return NoWrite
	case step.Lag != 0 && !h.Watched:
		return NotWatched
	}
	return Injected
}
