package scenario

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/names"
)

// followAudit notes each sweep of the run's namespace, and counts the usage creates
// that the API server refuses in it. The subject's go on the timeline.
func (r *Run) followAudit() {
	read, count, shown := 0, 0, ""
	for last := false; !last; {
		select {
		case <-r.ctx.Done():
			last = true
		case <-time.After(tick):
		}
		requests, err := r.cluster.Audit.Requests()
		if err != nil {
			r.say("%v", err)
			return
		}
		r.mu.Lock()
		for _, q := range requests[read:] {
			if q.Object.Namespace != r.Name {
				continue
			}
			if q.Verb == "deletecollection" && q.Who() == "namespace-controller" && q.Object.Group == names.Resource.Group {
				r.sweepTimes = append(r.sweepTimes, q.Received)
			}
			if q.Object.Resource != "providerconfigusages" || q.Verb != "create" || q.Response.Code != http.StatusForbidden {
				continue
			}
			count++
			// A usage is named after its resource's UID.
			if subject := r.objects[keyOf(r.subject)]; subject == nil || q.Object.Name != string(subject.GetUID()) {
				continue
			}
			if q.Response.Message == shown {
				r.emit(LaneAPI, Failing, "403 again")
			} else {
				shown = q.Response.Message
				r.emit(LaneAPI, Failing, "403: "+shown)
			}
		}
		read, r.result.Refusals = len(requests), new(count)
		r.mu.Unlock()
	}
}

// sweeps returns when the namespace controller has swept the run's resources.
func (r *Run) sweeps() []time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.sweepTimes)
}

// backendCalls counts the backend's requests for the subject's external resource.
func (r *Run) backendCalls(since time.Time, verbs ...string) (int, error) {
	external := r.external()
	if external == nil {
		return 0, fmt.Errorf("the resource points to no external resource: %s", r.standing())
	}
	calls, err := r.cluster.Audit.Matching(func(q audit.Request) bool {
		return q.UserAgent == names.BackendAgent && q.Object.Name == external.GetName() && q.Received.After(since) && slices.Contains(verbs, q.Verb)
	})
	return len(calls), err
}

// A Rate is how often one user made one kind of request, in the whole cluster.
type Rate struct {
	Phase     string  `json:"phase"`
	User      string  `json:"user"`
	Verb      string  `json:"verb"`
	Requests  int     `json:"requests"`
	PerSecond float64 `json:"perSecond"`
}

func (r *Run) recordRates(phase string, from, to time.Time) error {
	requests, err := r.cluster.Audit.Matching(func(q audit.Request) bool {
		return !q.Received.Before(from) && q.Received.Before(to) && q.UserAgent != names.RunnerAgent && q.UserAgent != names.BackendAgent
	})
	if err != nil {
		return err
	}
	counts := map[Rate]int{}
	for _, q := range requests {
		counts[Rate{Phase: phase, User: q.Who(), Verb: q.Verb}]++
	}
	seconds := to.Sub(from).Seconds()
	var rates []Rate
	for rate, n := range counts {
		rate.Requests, rate.PerSecond = n, math.Round(float64(n)/seconds*100)/100
		rates = append(rates, rate)
	}
	slices.SortFunc(rates, func(a, b Rate) int {
		return cmp.Or(b.Requests-a.Requests, cmp.Compare(a.User, b.User), cmp.Compare(a.Verb, b.Verb))
	})
	r.found("%s: %.1f requests a second, over %.0f s", phase, float64(len(requests))/seconds, seconds)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.Rates = append(r.result.Rates, rates...)
	return nil
}

// ratesWhileStuck measures from sweep to sweep, since requests come in bursts.
func ratesWhileStuck(r *Run) error {
	const periods = 3
	if !r.options.Rates || !r.audited("the request rates") {
		return nil
	}
	r.say("measures the request rates over %d sweeps", periods)
	before := len(r.sweeps())
	for len(r.sweeps()) < before+periods {
		if err := r.nextSweep(func() bool { return true }); err != nil {
			return err
		}
	}
	sweeps := r.sweeps()
	return r.recordRates("while stuck", sweeps[len(sweeps)-1-periods], sweeps[len(sweeps)-1])
}

func ratesAfterwards(r *Run) error {
	if !r.options.Rates || !r.audited("the request rates") {
		return nil
	}
	r.say("measures the request rates for %s", sweepInterval)
	from := time.Now()
	if _, err := r.holds(sweepInterval, func() bool { return true }); err != nil {
		return err
	}
	return r.recordRates("after the remedy", from, time.Now())
}
