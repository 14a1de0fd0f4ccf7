package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// Options of a run. The zero value works.
type Options struct {
	scenario.Values
	Allowed permit.Allowed
	// Resources is how many copies of its first resource a scenario that scales makes.
	Resources int
	// Rates turns on the steps that measure request rates.
	Rates bool
	// ListWrites puts the provider's writes in the result.
	ListWrites bool
	// Account, if set, is the value of ${Account}. Else the run gets one of its own.
	Account string
	// AfterCheckpoint, if set, says whether the act goes on. Else it does so unless a symptom blocks it.
	AfterCheckpoint func(history.History) (goOn bool)
	// Patience bounds each wait. The default outlasts upstream's longest backoff.
	Patience time.Duration
	// CleanUpLimit, if set, bounds the wait for a foreign provider to delete a resource that shows an error.
	CleanUpLimit time.Duration
	// StopProvider, if set, is called in place of the cluster's.
	StopProvider func(ctx context.Context, upgrade bool) Stop
	// OnStart, if set, is given a function that returns the run's resources as they are then.
	OnStart func(resources func() []*kube.Object)
	// OnEvent, if set, is told of each line of the timeline as it happens.
	OnEvent func(history.Event)
	// OnEnd, if set, is told when the steps have ended, before the clean-up.
	OnEnd func()
	// Hold, if set, is called in the remedy's place, with the remedy as kubectl commands.
	Hold func(remedy []string)
}

// An Outcome is a run's result, with what it rests on.
type Outcome struct {
	history.Result
	History history.History
	// Leftovers are those of the result's that no inventory has listed.
	Leftovers []leftover.Entry
}

// A player takes the steps of one run.
type player struct {
	options     Options
	scenario    scenario.Scenario
	permit      permit.Permit
	watcher     *watcher
	writer      *writer
	cloud       *cloud
	logs        *planeLogs
	interceptor *interceptor
	calls       *callLog
	variables   *variables

	// kept has each object as it was at the last checkpoint, and as the history has it. Checkpoints
	// share what has not changed.
	kept   map[kube.Key][2]*kube.Object
	result history.Result
	act    string
	cured  bool // Whether a wait of the remedy has ended.
}

// RunName returns a new value for a scenario's ${Run}.
func RunName(s scenario.Scenario) string {
	if s.ShortRunName {
		return "r" + rand.String(7)
	}
	return s.Name() + "-" + rand.String(5)
}

// newPlayer takes a scenario whose placeholders are filled. Its watches last as long as lifetime.
func newPlayer(lifetime context.Context, c *Cluster, s scenario.Scenario, o Options) *player {
	w := &watcher{
		recorder: newRecorder(o.OnEvent), cluster: c, ledger: newLedger(o.Run, c.Backend), scenario: s, lifetime: lifetime,
		patience: cmp.Or(o.Patience, 75*time.Second+time.Duration(o.Resources)*200*time.Millisecond),
		kinds:    map[schema.GroupKind]kind{}, watches: map[watchKey]bool{}, copies: map[string]bool{},
	}
	w.history.Unique, w.history.Expected = slices.Clone(s.Unique), s.Expected
	p := &player{
		options: o, scenario: s, permit: c.permit(s, o.Allowed), watcher: w, writer: &writer{watcher: w, client: c.Client},
		cloud: &cloud{watcher: w}, logs: &planeLogs{watcher: w},
		interceptor: &interceptor{watcher: w, withChanges: o.ListWrites},
		result:      history.Unplayed(s, "", ""), kept: map[kube.Key][2]*kube.Object{},
	}
	p.calls = &callLog{watcher: w, interceptor: p.interceptor, ids: map[string]bool{}}
	if c.Cloud.HasAccounts() {
		w.history.Account = cmp.Or(o.Account, NewAccount())
		w.history.Unique = append(w.history.Unique, w.history.Account)
	}
	if c.Cloud != nil {
		p.writer.router = &router{watcher: w, calls: p.calls, account: w.history.Account, addresses: map[kube.Key]string{}}
	}
	p.permit.Made = w.ledger.madeExternal
	p.variables = &variables{
		watcher: w, cloud: p.cloud, interceptor: p.interceptor,
		saved: map[string]scenario.Value{}, savedShown: map[string]scenario.Value{},
	}
	return p
}

// Play plays a scenario, and removes all that it made, even once ctx has ended.
func Play(ctx context.Context, c *Cluster, file scenario.Scenario, o Options) Outcome {
	ended := func() {}
	if o.OnEnd != nil {
		ended = sync.OnceFunc(o.OnEnd)
	}
	defer ended()
	o.Run = cmp.Or(o.Run, RunName(file))
	s, err := file.With(o.Values)
	if err == nil {
		c.Secrets.LearnFile(s)
		err = c.admit(ctx, s, o.Allowed)
	}
	if err != nil {
		verdict, reason := verdictOf(err)
		return Outcome{Result: history.Unplayed(file, verdict, reason)}
	}
	lifetime, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	p := newPlayer(lifetime, c, s, o)
	playing.Add(1)
	defer playing.Add(-1)
	if o.OnStart != nil {
		o.OnStart(p.watcher.resources)
	}
	steps, stopSteps := context.WithCancelCause(ctx)
	defer stopSteps(nil)
	p.guard(stopSteps)
	err = p.play(steps)
	if cause := context.Cause(steps); errors.Is(cause, errExisting) {
		err = cause
	}
	p.logs.catchUp()
	p.watcher.begin("")
	p.result.Seconds = math.Round(p.watcher.seconds()*100) / 100
	ended()
	err = c.blame(ctx, err)
	p.interceptor.endFaults()
	cleanUp := cleaner{
		watcher: p.watcher, writer: p.writer, cloud: p.cloud, limit: cmp.Or(o.CleanUpLimit, p.watcher.patience),
	}
	left, unlisted, cleanErr := cleanUp.clean(ctx)
	p.interceptor.detach()
	left = append(left, leftover.NotIn(nil, unlisted)...)
	if cleanErr != nil && (ctx.Err() == nil || c.Plane == nil) {
		verdict, reason := verdictOf(err)
		err = fmt.Errorf("%s; then %w; run `repro clean`", cmp.Or(reason, string(verdict)), cleanErr)
	}
	h := p.watcher.sofar()
	slices.SortStableFunc(h.Writes, func(a, b history.Write) int { return cmp.Compare(a.Seconds, b.Seconds) })
	slices.SortStableFunc(h.Calls, func(a, b history.Call) int { return cmp.Compare(a.Seconds, b.Seconds) })
	p.result.Account = h.Account
	p.result.Verdict, p.result.Reason = verdictOf(err)
	p.result.Timeline, p.result.File, p.result.Left = append(p.result.Timeline, h.Timeline...), s.Source, left
	if c.Plane != nil {
		p.result.Refusals = new(len(h.Refusals))
	}
	if o.ListWrites {
		p.result.Writes, p.result.Calls = h.Writes, h.Calls
	}
	return Outcome{Result: withRefusedCalls(p.result, h), History: h, Leftovers: unlisted}
}

// blame puts the true cause in place of an error that an interruption, or the death of
// part of the plane, has brought about.
func (c *Cluster) blame(ctx context.Context, err error) error {
	if verdict, _ := verdictOf(err); verdict == history.Error && c.Plane != nil {
		_ = Sleep(ctx, 200*time.Millisecond) // A request fails a moment before the process has gone.
	}
	switch {
	case ctx.Err() == nil:
		return kube.Advise(c.Config.Host, err)
	case errors.Is(context.Cause(ctx), plane.ErrDied):
		return context.Cause(ctx)
	}
	return errors.New("the run was interrupted")
}

func (p *player) play(ctx context.Context) error {
	s, c := p.scenario, p.watcher.cluster
	if strings.Contains(s.Source, "exits") {
		p.variables.earlierExits, _ = c.Exits(ctx) // The step that asks again reports the error.
	}
	if c.Plane != nil {
		if err := p.logs.follow(); err != nil {
			return err
		}
		p.interceptor.attach(c.Plane.Provider.Proxy)
	}
	if err := p.cloud.prepare(ctx, p.writer.router); err != nil {
		return err
	}
	if !slices.ContainsFunc(s.Steps(), func(step scenario.Step) bool { return step.Apply != "" }) {
		s.Provoke = slices.Insert(s.Provoke, 0, scenario.Step{Apply: "manifests"})
	}
	err := p.perform(ctx, scenario.Provoke, s.Provoke)
	if err == nil {
		err = p.perform(ctx, scenario.Signature, s.Signature)
	}
	switch verdict, _ := verdictOf(err); {
	case verdict == history.Reproduced && p.options.Hold != nil:
		p.watcher.begin("")
		p.options.Hold(p.commands(ctx, s.Remedy))
		return nil
	case len(s.Remedy) == 0:
		return err
	case verdict == history.NotReproduced && len(p.watcher.resources()) == 0:
		return cmp.Or(p.nothingIsLeft(ctx), err) // A cure that leaks is no cure.
	case err != nil:
		return err
	}
	if err := p.perform(ctx, scenario.Remedy, s.Remedy); err != nil {
		return err
	}
	return p.nothingIsLeft(ctx)
}

func (p *player) perform(ctx context.Context, act string, steps []scenario.Step) error {
	p.act = act
	p.watcher.begin(act)
	if ns := p.watcher.now(p.watcher.namespaceKey()); act == scenario.Remedy && kube.Deleting(ns) {
		// Any edit brings the namespace controller back in 5 s, where it would take 8.
		if err := p.writer.wake(ctx, ns); err != nil {
			return err
		}
	}
	for _, step := range steps {
		if err := p.step(ctx, step); errors.Is(err, errActEnds) {
			break
		} else if err != nil {
			return fmt.Errorf("%s: %w", strings.TrimSuffix(fmt.Sprint(act, ", line ", step.Line), ", line 0"), err)
		}
	}
	return nil
}

// leakGrace is how long an external resource may outlive its resource.
const leakGrace = 10 * time.Second

// nothingIsLeft ends each scenario that has a remedy.
func (p *player) nothingIsLeft(ctx context.Context) error {
	w := p.watcher
	if err := p.writer.deleteResources(ctx); err != nil {
		return err
	}
	if err := w.until(ctx, "the resources to go", func() (bool, error) {
		return len(w.resources()) == 0, nil
	}); err != nil {
		return fmt.Errorf("%s: %w", p.act, err)
	}
	var left []*kube.Object
	_, err := poll(ctx, leakGrace, func() (_ bool, err error) {
		left, err = p.cloud.externals(ctx)
		return len(left) == 0, err
	})
	switch _, hidden := errors.AsType[unseen](err); {
	case hidden:
		p.missing("whether anything leaked is unknown, without --inventory")
	case err != nil:
		return err
	case len(left) > 0:
		p.result.Leaks = externalNames(left)
		return fmt.Errorf("%s: the resources are gone, but the cloud still holds %s",
			p.act, text.Count(len(left), "external resource"))
	case w.cluster.Inventory != nil && len(p.cloud.everListed) == 0:
		p.missing(
			"whether anything leaked is unknown, since no line of the inventory held the run's name or a placeholder's value; " +
				"it has " + text.Count(p.cloud.otherLines, "other line"))
	case w.first(isResource).Name != "":
		p.found("nothing is left in the cloud")
	}
	return nil
}

func (p *player) found(evidence string) { p.result.Evidence = append(p.result.Evidence, evidence) }

func (p *player) missing(evidence string) {
	if !slices.Contains(p.result.MissingEvidence, evidence) {
		p.result.MissingEvidence = append(p.result.MissingEvidence, evidence)
	}
}
