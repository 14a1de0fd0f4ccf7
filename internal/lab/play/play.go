// Package play takes the steps of a scenario through the Kubernetes API, as a user would, on any provider.
package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/traffic"
)

// An Outcome is a run's result, with what it rests on.
type Outcome struct {
	history.Result
	// History ends with the steps, and has nothing of the clean-up.
	History history.History
	// Leftovers are those of the result's that no inventory has listed.
	Leftovers []leftover.Entry
}

// A player takes the steps of one run.
type player struct {
	options     Options
	scenario    scenario.Scenario
	permit      permit.Permit
	watcher     *record.Watcher
	externals   *record.Externals
	logs        *record.PlaneLogs
	interceptor *traffic.Interceptor
	calls       *traffic.CallLog
	writer      *writer
	variables   *variables

	// snapshots has each object as it was at the last checkpoint. Checkpoints share what has not changed.
	snapshots map[kube.Key]snapshot
	// logFrom is the size of the provider's log at the run's start.
	logFrom int64
	result  history.Result
	act     string
	// isCured says that a wait of the remedy has ended.
	isCured bool
	// longestGap is the longest that a step has gone without a look at its condition.
	longestGap time.Duration
}

// RunName returns a new value for a scenario's ${Run}.
func RunName(s scenario.Scenario) string {
	if s.ShortRunName {
		return "r" + rand.String(7)
	}
	return s.Name() + "-" + rand.String(5)
}

// newPlayer takes a scenario whose placeholders are filled. Its watches last as long as lifetime.
func newPlayer(lifetime context.Context, c *cluster.Cluster, s scenario.Scenario, o Options) *player {
	w := record.NewWatcher(lifetime, c, s, o.Run, o.OnEvent)
	w.Patience = cmp.Or(o.Patience, 75*time.Second+time.Duration(o.Resources)*200*time.Millisecond)
	var account string
	if c.Cloud.HasAccounts() {
		account = cmp.Or(o.Account, cluster.NewAccount())
		w.Record(func(h *history.History) {
			h.Account = account
			h.Unique = append(h.Unique, account)
		})
	}
	p := &player{
		options:     o,
		scenario:    s,
		permit:      c.Permit(s, o.Allowed),
		watcher:     w,
		externals:   record.NewExternals(w),
		logs:        record.NewPlaneLogs(w),
		interceptor: traffic.NewInterceptor(w, o.ListWrites),
		snapshots:   map[kube.Key]snapshot{},
		result:      history.Unplayed(s, "", ""),
	}
	p.permit.Made = w.Ownership.MadeExternal
	p.calls = traffic.NewCallLog(p.interceptor)
	p.writer = &writer{watcher: w, client: c.Client, router: traffic.NewRouter(p.calls, account)}
	p.variables = &variables{
		watcher:     w,
		externals:   p.externals,
		interceptor: p.interceptor,
		referee:     o.Referee,
		saved:       map[string]scenario.Value{},
		savedShown:  map[string]scenario.Value{},
	}
	return p
}

// Admit says why a scenario is not to be played on a cluster, or returns nil. It changes nothing.
func Admit(ctx context.Context, c *cluster.Cluster, file scenario.Scenario, o Options) *history.Result {
	o.Run = RunName(file)
	if _, err := admit(ctx, c, file, o); err != nil {
		return unplayed(file, err)
	}
	return nil
}

// admit returns a scenario with its placeholders filled.
func admit(ctx context.Context, c *cluster.Cluster, file scenario.Scenario, o Options) (scenario.Scenario, error) {
	s, err := file.With(o.Values)
	if err != nil {
		return s, err
	}
	c.Secrets.LearnFile(s)
	for _, step := range s.Steps() {
		switch {
		case (step.Rule != "" || step.Checkpoint != "") && o.Referee == nil:
			return s, fmt.Errorf("line %d: this run has no rules to judge it by", step.Line)
		case step.Rule != "":
			if err := o.Referee.Knows(step.Rule); err != nil {
				return s, fmt.Errorf("line %d: %w", step.Line, err)
			}
		}
	}
	return s, c.Admit(ctx, s, o.Allowed)
}

func unplayed(file scenario.Scenario, err error) *history.Result {
	verdict, reason := verdictOf(err)
	return new(history.Unplayed(file, verdict, reason))
}

// Play plays a scenario, and removes all that it made, even once ctx has ended.
func Play(ctx context.Context, c *cluster.Cluster, file scenario.Scenario, o Options) Outcome {
	ended := func() {}
	if o.OnEnd != nil {
		ended = sync.OnceFunc(o.OnEnd)
	}
	defer ended()
	o.Run = cmp.Or(o.Run, RunName(file))
	s, err := admit(ctx, c, file, o)
	if err != nil {
		return Outcome{Result: *unplayed(file, err)}
	}
	lifetime, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	done := cluster.CountRun()
	defer done()
	p := newPlayer(lifetime, c, s, o)
	if o.OnStart != nil {
		o.OnStart(p.watcher.Resources)
	}

	err = p.playGuarded(ctx)
	p.logs.CatchUp()
	p.watcher.Begin("")
	h := p.History()
	p.result.Seconds = math.Round(p.watcher.Seconds()*100) / 100
	ended()
	err = trueCause(ctx, c, err)

	left, unlisted, cleanErr := p.cleanUp(ctx)
	if cleanErr != nil && (ctx.Err() == nil || c.Plane == nil) {
		verdict, reason := verdictOf(err)
		err = fmt.Errorf("%s; then %w; run `repro clean`", cmp.Or(reason, string(verdict)), cleanErr)
	}
	p.result.Verdict, p.result.Reason = verdictOf(err)
	p.result.Left = slices.Concat(left, leftover.NotIn(nil, unlisted))
	return p.outcome(h, unlisted)
}

func (p *player) outcome(h history.History, unlisted []leftover.Entry) Outcome {
	// They were recorded as they ended.
	h.Writes = slices.SortedStableFunc(slices.Values(h.Writes),
		func(a, b history.Write) int { return cmp.Compare(a.Seconds, b.Seconds) })
	h.Calls = slices.SortedStableFunc(slices.Values(h.Calls),
		func(a, b history.Call) int { return cmp.Compare(a.Seconds, b.Seconds) })
	r := p.result
	r.Account = h.Account
	r.Timeline = append(r.Timeline, h.Timeline...)
	r.File = p.scenario.Source
	if p.watcher.Cluster.Plane != nil {
		r.Refusals = new(len(h.Refusals))
	}
	if p.options.ListWrites {
		r.Writes = h.Writes
		r.Calls = h.Calls
	}
	return Outcome{Result: withRefusedCalls(r, h), History: h, Leftovers: unlisted}
}

// trueCause puts that in place of an error that an interruption has brought about, or the death of
// the cloud or of a part of the control plane.
func trueCause(ctx context.Context, c *cluster.Cluster, err error) error {
	if verdict, _ := verdictOf(err); verdict == history.Error && c.Plane != nil {
		_ = cluster.Sleep(ctx, 200*time.Millisecond) // A request fails a moment before the process has gone.
	}
	switch cause := context.Cause(ctx); {
	case cause == nil:
		return kube.Advise(c.Config.Host, err)
	case errors.Is(cause, plane.ErrDied) || errors.Is(cause, proxy.ErrCloudDied):
		return cause
	}
	return errors.New("the run was interrupted")
}

func (p *player) found(evidence string) { p.result.Evidence = append(p.result.Evidence, evidence) }

func (p *player) missing(evidence string) {
	if !slices.Contains(p.result.MissingEvidence, evidence) {
		p.result.MissingEvidence = append(p.result.MissingEvidence, evidence)
	}
}
