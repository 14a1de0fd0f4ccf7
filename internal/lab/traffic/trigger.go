package traffic

import (
	"cmp"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A trigger decides which of the requests that match an intercept step meet its fault.
type trigger struct {
	scenario.Intercept
	// inCloud says that it is for calls to the cloud, and not for writes.
	inCloud bool

	mu            sync.Mutex
	matched, hits int
	firstHit      time.Time
	// over ends a hold. The next intercept closes it, and so does the clean-up.
	over chan struct{}
}

// fault returns the fault for the next request that matches, or nil. It is about an object of some name.
func (t *trigger) fault(name string) proxy.Fault {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.matched++
	if t.matched == max(t.Nth, 1) {
		t.firstHit = time.Now()
	} else if t.firstHit.IsZero() || t.Hold != "" || time.Since(t.firstHit) >= t.For {
		return nil
	}
	// A fault counts once a step can rely on it. So a hold counts when it starts.
	if t.Hold != "" {
		return proxy.Hold{Applied: t.Hold == "after", For: t.For, Holding: func() <-chan struct{} {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.hits++
			return t.over
		}}
	}
	if !t.HasFault() {
		return nil
	}
	t.hits++
	switch {
	case t.Refuse != 0:
		return proxy.Refuse{Code: t.Refuse}
	case t.LoseReply:
		return proxy.LoseReply{}
	case t.Only:
		return proxy.Lag{For: t.Lag, Name: name}
	}
	return proxy.Lag{For: t.Lag}
}

// picks says whether the step's kind and object, where it gives them, are those of an object.
func (t *trigger) picks(kind, name string) bool {
	return cmp.Or(t.Kind, kind) == kind && cmp.Or(t.Object, name) == name
}

func (t *trigger) count() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.hits
}
