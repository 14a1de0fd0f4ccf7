package play

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// followPlane records what only the private control plane shows: the provider's exits, and
// what its audit log has of the run.
func (r *Run) followPlane() error {
	p := r.cluster.Plane
	requests, err := p.Audit.Requests()
	if err != nil {
		return err
	}
	panics, err := p.Provider.Panics()
	if err != nil {
		return err
	}
	r.earlierPanics, r.changesStart = len(panics), time.Now()
	read, exits := len(requests), p.Provider.Exits()
	go func() {
		for sleep(r.watching, 2*tick) == nil {
			for ; exits < p.Provider.Exits(); exits++ {
				r.history.Add(history.Exited{})
			}
			if requests, err := p.Audit.Requests(); err == nil { // The next round reads what this one missed.
				for _, q := range requests[read:] {
					r.audited(q)
				}
				read = len(requests)
			}
		}
	}()
	return nil
}

func (r *Run) audited(q audit.Request) {
	switch object := q.Object; {
	case q.UserAgent == r.cluster.Backend.Agent:
		if slices.ContainsFunc(r.cluster.Backend.Kinds, func(k schema.GroupVersionKind) bool {
			return r.history.Now(kube.KeyOf(kube.Named(k, object.Namespace, object.Name))) != nil
		}) {
			r.history.Add(history.Called{Request: q})
		}
	case object.Namespace == "" || object.Namespace != r.namespaceName():
	case q.Verb == "deletecollection" && q.Who() == "namespace-controller" && object.Resource == "secrets":
		r.history.Add(history.Swept{Request: q}) // Each sweep visits each kind once.
	case q.Verb == "create" && object.Resource == "providerconfigusages" && q.Response.Code == http.StatusForbidden:
		// A usage is named after its resource's UID.
		r.history.Add(history.Refused{Request: q, Shown: kube.String(r.subject(), "metadata", "uid") == object.Name || len(r.resources()) < 2})
	}
}

// measureRates measures from sweep to sweep while the namespace is stuck, since requests
// come in bursts.
func (r *Run) measureRates(ctx context.Context, phase string) error {
	const periods = 3
	switch {
	case !r.options.Rates:
		return nil
	case r.cluster.Plane == nil:
		r.missing("the request rates, which need an audit log")
		return nil
	case !kube.Deleting(r.namespace()):
		r.say(fmt.Sprintf("measures the request rates for %s", sweepInterval))
		from := time.Now()
		return cmp.Or(sleep(ctx, sweepInterval), r.recordRates(phase, from, time.Now()))
	}
	r.say(fmt.Sprintf("measures the request rates over %d sweeps", periods))
	sweeps := history.All[history.Swept](r.history)
	for first := max(len(sweeps), 1); len(sweeps) < first+periods; {
		before := len(sweeps)
		if err := r.until(ctx, "a further sweep", func() (bool, error) {
			sweeps = history.All[history.Swept](r.history)
			return len(sweeps) > before, nil
		}); err != nil {
			return err
		}
	}
	return r.recordRates(phase, sweeps[len(sweeps)-1-periods].Fact.Received, sweeps[len(sweeps)-1].Fact.Received)
}

func (r *Run) recordRates(phase string, from, to time.Time) error {
	requests, err := r.cluster.Plane.Audit.Matching(func(q audit.Request) bool {
		return !q.Received.Before(from) && q.Received.Before(to) && q.UserAgent != names.RunnerAgent && q.UserAgent != r.cluster.Backend.Agent
	})
	counts := map[scenario.Rate]int{}
	for _, q := range requests {
		counts[scenario.Rate{Phase: phase, User: q.Who(), Verb: q.Verb}]++
	}
	seconds := to.Sub(from).Seconds()
	var rates []scenario.Rate
	for rate, n := range counts {
		rate.Requests, rate.PerSecond = n, math.Round(float64(n)/seconds*100)/100
		rates = append(rates, rate)
	}
	slices.SortFunc(rates, func(a, b scenario.Rate) int {
		return cmp.Or(b.Requests-a.Requests, cmp.Compare(a.User, b.User), cmp.Compare(a.Verb, b.Verb))
	})
	r.found(fmt.Sprintf("%s: %.1f requests a second, over %.0f s", phase, float64(len(requests))/seconds, seconds))
	r.result.Rates = append(r.result.Rates, rates...)
	return err
}
