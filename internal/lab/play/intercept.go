package play

import (
	"cmp"
	"context"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A strike is an intercept step at work. The run's lock guards it.
type strike struct {
	scenario.Intercept
	// number counts the scenario's intercept steps, from 1.
	number        int
	matched, hits int
	firstHit      time.Time
	// over ends a hold. The next intercept closes it, and so does the clean-up.
	over chan struct{}
}

func (r *Run) intercept(i scenario.Intercept) {
	r.mu.Lock()
	next, previous := &strike{Intercept: i, over: make(chan struct{})}, r.strike
	if r.strike = next; previous != nil {
		next.number = previous.number + 1
		close(previous.over)
	}
	r.mu.Unlock()
	if previous != nil {
		r.tap.EndLag()
		return
	}
	r.tap = &proxy.Tap{
		Owns: func(t proxy.Target) bool {
			return r.named(t.Namespace, t.Name) || r.named(t.Namespace, cmp.Or(t.Owner, t.Name))
		},
		Strike: r.faultFor,
		Saw: func(w proxy.Write) {
			r.mu.Lock()
			number := r.strike.number
			r.mu.Unlock()
			r.history.Add(history.Wrote{Write: w, Intercept: number})
		},
	}
	detach := r.cluster.Plane.Provider.Proxy.Attach(r.tap)
	r.onClean(func(context.Context) error {
		r.intercept(scenario.Intercept{})
		detach()
		return nil
	})
}

func (r *Run) faultFor(w proxy.Write) proxy.Fault {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.strike
	if !s.matches(w) {
		return nil
	}
	if s.matched++; s.matched == max(s.Nth, 1) {
		s.firstHit = time.Now()
	} else if s.firstHit.IsZero() || s.Hold != "" || time.Since(s.firstHit) >= s.For {
		return nil
	}
	// A write counts as struck once a step can rely on that. So a hold counts when it starts.
	s.hits++
	switch {
	case s.Refuse != 0:
		return proxy.Refuse{Code: s.Refuse}
	case s.LoseReply:
		return proxy.LoseReply{}
	case s.Lag != 0 && s.Only:
		return proxy.Lag{For: s.Lag, Name: w.Name}
	case s.Lag != 0:
		return proxy.Lag{For: s.Lag}
	}
	if s.hits--; s.Hold == "" {
		return nil
	}
	return proxy.Hold{Applied: s.Hold == "after", For: s.For, Holding: func() <-chan struct{} {
		r.mu.Lock()
		defer r.mu.Unlock()
		s.hits++
		return s.over
	}}
}

func (s *strike) matches(w proxy.Write) bool {
	return cmp.Or(s.Verb, w.Verb) == w.Verb && cmp.Or(s.Resource, w.Resource) == w.Resource && (s.Object == "" || s.Object == w.Name || s.Object == w.Owner)
}

// struck returns how many writes the latest intercept has struck.
func (r *Run) struck() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.strike == nil {
		return 0
	}
	return r.strike.hits
}
