package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// Options of a run. The zero value works.
type Options struct {
	scenario.Values
	// Resources is how many copies of its first resource a scenario that scales makes.
	Resources int
	// Rates turns on the steps that measure request rates.
	Rates bool
	// Patience bounds each wait. The default outlasts upstream's longest backoff.
	Patience time.Duration
	// Restarts, if set, lets this run share each restart of the provider with others.
	Restarts *Barrier
	// OnEvent, if set, is told of each line of the timeline as it happens.
	OnEvent func(history.Event)
	// Hold, if set, is called in the remedy's place, with the remedy as kubectl commands.
	Hold func(remedy []string)
}

// A Run is one playing of a scenario.
type Run struct {
	scenario scenario.Scenario
	cluster  *Cluster
	options  Options
	history  *history.History
	// watching ends after the clean-up, which reads the history too.
	watching context.Context
	// declared has the keys of the objects that the file names.
	declared map[kube.Key]bool
	// foreign says that a resource's cloud is not the cluster's Backend.
	foreign atomic.Bool

	// Only the goroutine that plays uses these.
	result        scenario.Result
	act           string
	saved         map[string]scenario.Value
	changesStart  time.Time
	cured         bool // Whether a wait of the remedy has ended.
	exits         int  // The provider's, before the run.
	tap           *proxy.Tap
	earlierPanics int
	line          int  // Of the latest step.
	listed        bool // Whether the inventory has ever had a line of this run's.
	otherLines    int

	mu    sync.Mutex
	kinds map[schema.GroupKind]kind
	feeds map[feedKey]bool
	undo  []func(context.Context) error
	made  []kube.Key
	// names has the namespace and name of each of those. A namespace is there with no name.
	names  map[[2]string]bool
	copies map[string]bool // By name.
	strike *strike
}

// An Outcome is a run's result, with what it rests on.
type Outcome struct {
	scenario.Result
	History *history.History
	// Saved has what the scenario's save steps kept.
	Saved map[string]scenario.Value
	// Name is the run's.
	Name string
	// Line is that of the step at which it ended.
	Line int
}

// Play plays a scenario, and removes all that it made, even once ctx has ended.
func Play(ctx context.Context, c *Cluster, s scenario.Scenario, o Options) Outcome {
	o.Patience = cmp.Or(o.Patience, 75*time.Second+time.Duration(o.Resources)*200*time.Millisecond)
	o.Run = cmp.Or(o.Run, s.Name()+"-"+rand.String(5))
	watching, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	r := &Run{
		cluster: c, options: o, watching: watching, history: history.New(scenario.Provoke, o.OnEvent), result: s.Unplayed("", ""),
		declared: map[kube.Key]bool{}, saved: map[string]scenario.Value{}, feeds: map[feedKey]bool{}, kinds: map[schema.GroupKind]kind{}, copies: map[string]bool{}, names: map[[2]string]bool{},
	}
	err := r.prepare(ctx, s)
	if err == nil {
		err = r.play(ctx)
	}
	r.history.Begin("")
	r.result.Seconds = r.history.Seconds()
	o.Restarts.leave()
	if err = c.blame(ctx, err); len(r.feeds)+len(r.undo) > 0 {
		if cleanErr := r.clean(ctx); cleanErr != nil && ctx.Err() == nil || cleanErr != nil && c.Plane == nil {
			verdict, reason := judge(err)
			err = fmt.Errorf("%s; then %w; run `repro clean`", cmp.Or(reason, string(verdict)), cleanErr)
		}
	}
	r.result.Verdict, r.result.Reason = judge(err)
	r.result.Timeline, r.result.File = r.history.Timeline(), s.Shareable()
	if c.Plane != nil {
		r.result.Refusals = new(len(history.All[history.Refused](r.history)))
	}
	return Outcome{r.result, r.history, r.saved, o.Run, r.line}
}

// blame puts the true cause in place of an error that an interruption, or the death of
// part of the plane, has brought about.
func (c *Cluster) blame(ctx context.Context, err error) error {
	if verdict, _ := judge(err); verdict == scenario.Error && c.Plane != nil {
		_ = sleep(ctx, 200*time.Millisecond) // A request fails a moment before the process has gone.
	}
	switch {
	case ctx.Err() == nil:
		return kube.Advise(c.Config.Host, err)
	case errors.Is(context.Cause(ctx), plane.ErrDied):
		return context.Cause(ctx)
	}
	return errors.New("the run was interrupted")
}

// prepare fills in the placeholders, and finds out whether the scenario can be played here.
func (r *Run) prepare(ctx context.Context, s scenario.Scenario) (err error) {
	if r.scenario, err = s.With(r.options.Values); err != nil {
		return err
	}
	if reason, err := r.cluster.lacks(r.scenario); reason != "" || err != nil {
		return cmp.Or(err, error(ending{scenario.Skipped, reason}))
	}
	for _, o := range r.scenario.Objects() {
		r.declared[kube.KeyOf(o)] = true
	}
	if strings.Contains(s.Source, "exits") {
		r.exits, _ = r.cluster.Exits(ctx) // The step that asks again reports the error.
	}
	if r.cluster.Plane != nil {
		return r.followPlane()
	}
	return nil
}

func (r *Run) play(ctx context.Context) error {
	s := r.scenario
	if p := r.cluster.Plane; p != nil && p.Provider.Proxy != nil {
		r.intercept(scenario.Intercept{}) // This strikes nothing, but keeps the provider's cache fresh.
	}
	if !slices.ContainsFunc(s.Steps(), func(step scenario.Step) bool { return step.Apply != "" }) {
		s.Provoke = slices.Insert(s.Provoke, 0, scenario.Step{Apply: "manifests"})
	}
	err := r.perform(ctx, scenario.Provoke, s.Provoke)
	if err == nil {
		err = r.perform(ctx, scenario.Signature, s.Signature)
	}
	switch verdict, _ := judge(err); {
	case verdict == scenario.Reproduced && r.options.Hold != nil:
		r.history.Begin("")
		r.options.Hold(r.commands(ctx, s.Remedy))
		return nil
	case len(s.Remedy) == 0:
		return err
	case verdict == scenario.NotReproduced && len(r.resources()) == 0:
		// A cure that leaks is no cure.
		return cmp.Or(r.nothingIsLeft(ctx), err)
	case err != nil:
		return err
	}
	if err := r.perform(ctx, scenario.Remedy, s.Remedy); err != nil {
		return err
	}
	return r.nothingIsLeft(ctx)
}

func (r *Run) perform(ctx context.Context, act string, steps []scenario.Step) error {
	r.act = act
	r.history.Begin(act)
	if ns := r.namespace(); act == scenario.Remedy && kube.Deleting(ns) {
		// Any edit brings the namespace controller back in 5 s, where it would take 8.
		if err := r.patch(ctx, ns, annotation(wakeAnnotation, act)); err != nil {
			return err
		}
	}
	for _, step := range steps {
		r.line = step.Line
		if err := r.step(ctx, step); err != nil {
			return fmt.Errorf("%s: %w", strings.TrimSuffix(fmt.Sprint(act, ", line ", step.Line), ", line 0"), err)
		}
	}
	return nil
}

// leakGrace is how long an external resource may outlive its resource.
const leakGrace = 10 * time.Second

// nothingIsLeft ends each scenario that has a remedy.
func (r *Run) nothingIsLeft(ctx context.Context) error {
	if err := r.deleteResources(ctx); err != nil {
		return err
	}
	err := r.until(ctx, "the resources to go", func() (bool, error) { return len(r.resources()) == 0, nil })
	if err != nil {
		return fmt.Errorf("%s: %w", r.act, err)
	}
	var left []*kube.Object
	_, err = poll(ctx, leakGrace, func() (_ bool, err error) {
		left, err = r.externals(ctx)
		return len(left) == 0, err
	})
	switch _, hidden := errors.AsType[unseen](err); {
	case hidden:
		r.missing("whether anything leaked is unknown, without --inventory")
	case err != nil:
		return err
	case len(left) > 0:
		r.result.Leaks = externalNames(left)
		return fmt.Errorf("%s: the resources are gone, but the cloud still holds %s", r.act, text.Count(len(left), "external resource"))
	case r.cluster.Inventory != nil && !r.listed:
		r.missing(fmt.Sprintf("whether anything leaked is unknown, since no line of the inventory held the run's name or a placeholder's value; it has %s", text.Count(r.otherLines, "other line")))
	case r.first(isResource).Name != "":
		r.found("nothing is left in the cloud")
	}
	return nil
}

func (r *Run) say(text string) { r.history.Add(history.Said{Text: text}) }

func (r *Run) found(evidence string) { r.result.Evidence = append(r.result.Evidence, evidence) }

func (r *Run) missing(evidence string) {
	if !slices.Contains(r.result.MissingEvidence, evidence) {
		r.result.MissingEvidence = append(r.result.MissingEvidence, evidence)
	}
}

// An ending is an error with which a step gives a verdict of its own.
type ending struct {
	verdict scenario.Verdict
	reason  string
}

func (e ending) Error() string { return e.reason }

// unseen is the error of something that cannot be seen on this cluster.
type unseen string

func (u unseen) Error() string { return string(u) }

func judge(err error) (scenario.Verdict, string) {
	if err == nil {
		return scenario.Reproduced, ""
	}
	if e, ok := errors.AsType[ending](err); ok {
		return e.verdict, e.reason
	}
	if what, ok := errors.AsType[unseen](err); ok {
		return scenario.Skipped, "its verdict depends on " + string(what)
	}
	return scenario.Error, err.Error()
}
