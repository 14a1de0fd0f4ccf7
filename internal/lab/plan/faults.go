package plan

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Fault meets one write, or one call to the cloud, in one phase.
type Fault struct {
	Phase Phase
	scenario.Intercept
	// afterGrace makes it wait until the resource is older than its creation grace period, which can hide a bug.
	afterGrace bool
}

// Kills says whether the provider is stopped while the fault holds a request.
func (f Fault) Kills() bool { return f.Hold != "" && f.For == 0 }

type faultKind struct {
	does string
	scenario.Intercept
}

// at returns this kind of fault in one request.
func (k faultKind) at(request Fault) Fault {
	request.Refuse = k.Refuse
	request.LoseReply = k.LoseReply
	request.Hold = k.Hold
	request.Lag = k.Lag
	request.For = k.For
	return request
}

const (
	// outlastsRetries is longer than an SDK goes on trying by itself.
	outlastsRetries = 10 * time.Second
	// pastDeadline is longer than the runtime gives a reconcile.
	pastDeadline = 100 * time.Second
)

var (
	kills = []faultKind{
		{"killed the provider before %s", scenario.Intercept{Hold: "before"}},
		{"killed the provider after %s", scenario.Intercept{Hold: "after"}},
	}
	// writeFaults has those that each check puts in each write.
	writeFaults = map[string][]faultKind{
		Crash: kills,
		APIErrors: {
			{"refused %s with 500, and each such write for 4 s", scenario.Intercept{Refuse: 500, For: 4 * time.Second}},
			{"refused %s with 409, and each such write for 4 s", scenario.Intercept{Refuse: 409, For: 4 * time.Second}},
			{"refused %s with 500", scenario.Intercept{Refuse: 500}},
			{"refused %s with 409", scenario.Intercept{Refuse: 409}},
			{"applied %s, and lost the reply", scenario.Intercept{LoseReply: true}},
		},
		StaleCache: {{"kept the provider's watches 3 s behind, from %s", scenario.Intercept{Lag: 3 * time.Second}}},
	}
	// changeFaults has those that it puts in each call that changes the cloud.
	changeFaults = map[string][]faultKind{
		Crash: kills,
		CloudErrors: slices.Concat([]faultKind{
			{"applied %s, and lost the reply", scenario.Intercept{LoseReply: true}},
			{"applied %s, and lost each such reply for 10 s", scenario.Intercept{LoseReply: true, For: outlastsRetries}},
			{"applied %s, and held the reply past the deadline", scenario.Intercept{Hold: "after", For: pastDeadline}},
		}, refusals(0, 429, 500, 503, 403), refusals(outlastsRetries, 429, 500, 503, 403)),
	}
)

func refusals(lasting time.Duration, codes ...int) (kinds []faultKind) {
	for _, code := range codes {
		does := "refused %s with " + strconv.Itoa(code)
		if lasting > 0 {
			does += fmt.Sprintf(", and each such call for %g s", lasting.Seconds())
		}
		kinds = append(kinds, faultKind{does, scenario.Intercept{Refuse: code, For: lasting}})
	}
	return kinds
}

// WithFaults returns how many plans a check has for so many writes, and so many changes to the cloud.
func WithFaults(check string, writes, changes int) int {
	return writes*len(writeFaults[check]) + changes*len(changeFaults[check])
}

// faulty returns a plan for each write and each call of a clean run, under each fault of a check.
func (w Planner) faulty(check string) []*Plan {
	plans := slices.Concat(w.under(check, writeFaults[check], w.writesToTry()),
		w.under(check, changeFaults[check], w.Model.changes))
	if check != CloudErrors {
		return plans
	}
	for i, read := range w.Model.reads {
		codes := []int{http.StatusInternalServerError}
		// The first read of a resource in a phase meets a second code too.
		last := w.Model.reads[max(i-1, 0)]
		if i == 0 || read.Phase != last.Phase || read.Kind != last.Kind || read.Object != last.Object {
			codes = append(codes, http.StatusForbidden)
		}
		plans = append(plans, w.under(check, refusals(outlastsRetries, codes...), []Fault{read})...)
	}
	return plans
}

func (w Planner) under(check string, kinds []faultKind, places []Fault) (plans []*Plan) {
	for _, kind := range kinds {
		if w.Terraform {
			kind = kind.stretched(w.measured().Slack())
		}
		for _, at := range places {
			f := kind.at(at)
			request := fmt.Sprintf("the %s %s in the %s",
				ordinals[at.Nth-1], cmp.Or(at.Call, at.Verb+" of "+at.Resource), at.Phase)
			resource := w.resourceOf(at.Intercept)
			if len(w.Resources()) > 1 {
				name := cmp.Or(w.Given(resource).Name, examples.WithoutRun(at.Object, examples.Run))
				request += " of " + strings.TrimSpace(at.Kind+" "+name)
			}
			p := w.life(check, fmt.Sprintf(kind.does, request), f)
			p.Target = resource
			if f.Kills() {
				p.TimeToKill = w.Model.sinceStart[at]
			}
			plans = append(plans, p)
		}
	}
	return plans
}

// resourceOf returns the resource that a write or a call is to, or for, if it is one.
func (w Planner) resourceOf(request scenario.Intercept) (key kube.Key) {
	for _, o := range w.Resources() {
		if o.GetName() == request.Object && o.GetKind() == request.Kind &&
			(key == kube.Key{} || o.GroupVersionKind().Group == request.Group) {
			key = kube.KeyOf(o)
		}
	}
	return key
}

// ordinals bound how many requests of one sort meet a fault in a phase. More are a loop's repeats.
var ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth"}
