package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/text"
)

func (p *player) step(ctx context.Context, s scenario.Step) error {
	err := p.take(ctx, s)
	if what, hidden := errors.AsType[unseen](err); hidden && s.Optional {
		p.missing(string(what))
		return nil
	}
	return err
}

func (p *player) take(ctx context.Context, s scenario.Step) error {
	if wanted, err := cmp.Or(s.If, "true").Eval(ctx, p.variables.scope(ctx)); !wanted || err != nil {
		return err
	}
	targets, err := p.targets(ctx, s)
	if err != nil {
		return err
	}
	said, err := s.Say.Eval(ctx, p.variables.shown(ctx))
	if err != nil {
		return err
	}
	if said == "" {
		said = p.describe(ctx, s, targets)
	}
	if said != "" {
		p.watcher.say(said)
	}
	if err := p.do(ctx, s, targets); err != nil || s.Found == "" {
		return err
	}
	evidence, err := s.Found.Eval(ctx, p.variables.shown(ctx))
	if err == nil {
		p.found(evidence)
	}
	return err
}

func (p *player) do(ctx context.Context, s scenario.Step, targets []*kube.Object) (err error) {
	switch {
	case s.Apply != "":
		return p.apply(ctx)
	case s.Create != nil:
		return p.writer.create(ctx, &kube.Object{Object: s.Create}, s.Copies)
	case len(targets) > 0:
		if s.With, err = s.With.Eval(ctx, p.variables.scope(ctx)); err != nil {
			return err
		}
		return each(ctx, targets, func(o *kube.Object) error { return p.change(ctx, s, o) })
	case s.Wait != "" || s.Expect != "":
		return p.await(ctx, s)
	case s.Checkpoint != "":
		return p.checkpoint(ctx, s)
	case s.Rule != "":
		return p.expectSymptom(s.Rule)
	case s.Save != nil:
		for _, name := range slices.Sorted(maps.Keys(s.Save)) {
			err = cmp.Or(err, p.variables.save(ctx, name, s.Save[name]))
		}
	case s.Repeat > 0:
		return p.repeat(ctx, s)
	case s.Intercept != nil:
		p.interceptor.set(*s.Intercept)
	case s.WakeWhilePending > 0:
		wakeWhilePending(ctx, p.writer, s.WakeWhilePending)
	case s.Restart != "":
		return p.restart(ctx)
	case s.MeasureRates != "" && p.options.Rates && p.watcher.cluster.Plane == nil:
		p.missing("the request rates, which need an audit log")
	case s.MeasureRates != "" && p.options.Rates:
		rates, evidence, err := measureRates(ctx, p.watcher, s.MeasureRates)
		p.result.Rates, p.result.Evidence = append(p.result.Rates, rates...), append(p.result.Evidence, evidence)
		return err
	}
	return err
}

func (p *player) apply(ctx context.Context) error {
	// Namespaces and definitions come first, as others may need them.
	later := func(o *kube.Object) int {
		return -min(0, slices.Index([]string{kube.Namespace.Kind, kube.CRD.Kind, crossplane.Definition.Kind}, o.GetKind()))
	}
	manifests := slices.SortedStableFunc(slices.Values(p.scenario.Manifests),
		func(a, b *kube.Object) int { return later(a) - later(b) })
	for _, o := range manifests {
		if err := p.writer.create(ctx, o, 1); err != nil {
			return err
		}
	}
	for _, ref := range p.scenario.Watches {
		if err := p.watcher.watchMore(ctx, ref); err != nil {
			return err
		}
	}
	i := slices.IndexFunc(manifests, func(o *kube.Object) bool { return isResource(p.watcher.roleOf(o)) })
	if !p.scenario.Scales || p.options.Resources < 2 || i < 0 {
		return nil
	}
	p.watcher.say(fmt.Sprintf("adds %d more of the resource; the timeline follows the first", p.options.Resources-1))
	return p.writer.addCopies(ctx, manifests[i], p.options.Resources)
}

// targets returns the objects that a step writes to. One that the run did not make has no UID.
func (p *player) targets(ctx context.Context, s scenario.Step) (targets []*kube.Object, err error) {
	expression := cmp.Or(s.Patch, s.Delete, s.Finalize, s.Wake)
	if expression == "" {
		return nil, nil
	}
	named, err := expression.Objects(ctx, p.variables.scope(ctx))
	for _, o := range named {
		switch own := p.watcher.now(kube.KeyOf(o)); {
		case o.GroupVersionKind() == inventoryLine:
			return nil, errors.New("a line of the inventory cannot be changed or deleted")
		case s.Finalize != "" && o.GroupVersionKind() != kube.Namespace:
			return nil, fmt.Errorf("only a namespace can be finalized, not %s", kube.KeyOf(o))
		case own != nil:
			targets = append(targets, own)
		case o.GetUID() != "" && p.watcher.saw(o.GetUID()): // It has just gone.
		default:
			if err := p.permit.Outside(s, kube.KeyOf(o)); err != nil {
				return nil, err
			}
			targets = append(targets, kube.Named(o.GroupVersionKind(), o.GetNamespace(), o.GetName()))
		}
	}
	return targets, err
}

// change takes a step on one of its targets.
func (p *player) change(ctx context.Context, s scenario.Step, o *kube.Object) error {
	switch {
	case s.Finalize != "":
		return p.writer.finalize(ctx, o)
	case s.Delete != "":
		return p.writer.delete(ctx, o, s.Cascade)
	case s.Wake != "":
		return p.writer.wake(ctx, o)
	case o.GetUID() == "":
		return p.writer.patchOutside(ctx, o, s.With)
	}
	after, err := p.permit.Patch(o, s.With)
	if err != nil {
		return err
	}
	p.watcher.cluster.Secrets.Learn(after)
	return p.writer.patch(ctx, o, s.With)
}

// describe tells what a step does that does not say so itself.
func (p *player) describe(ctx context.Context, s scenario.Step, targets []*kube.Object) string {
	switch {
	case s.Apply != "":
		return "applies the manifests"
	case s.Create != nil:
		return "creates " + kube.KeyOf(&kube.Object{Object: s.Create}).String()
	case len(targets) == 0:
		return ""
	}
	what := targets[0].GetKind() + " " + targets[0].GetName()
	if len(targets) > 1 {
		what += " and " + text.Count(len(targets)-1, "more object")
	}
	switch {
	case s.Finalize != "":
		return "finalizes " + what + " by force"
	case s.Delete != "":
		return "deletes " + what
	case s.Wake != "":
		return "annotates " + what + ", which starts a reconcile"
	case slices.ContainsFunc(targets, secret.Holds) || secret.Holds(&kube.Object{Object: s.With}):
		return "patches " + what + " with " + secret.Redacted
	}
	patch, _ := s.With.Eval(ctx, p.variables.shown(ctx)) // The step itself reports the error.
	return "patches " + what + " with " + string(encode(patch))
}

func (p *player) repeat(ctx context.Context, s scenario.Step) error {
	for range s.Repeat {
		for _, inner := range s.Steps {
			if err := p.step(ctx, inner); err != nil {
				return fmt.Errorf("in the step at line %d: %w", inner.Line, err)
			}
		}
		if done, err := cmp.Or(s.Until, "false").Eval(ctx, p.variables.scope(ctx)); done || err != nil {
			return err
		}
	}
	return nil
}

func (p *player) restart(ctx context.Context) (err error) {
	provider, at := p.watcher.cluster.Plane.Provider, time.Now()
	old := provider.Process()
	if p.options.Kill == nil {
		old.Kill()
	} else if at, err = p.options.Kill(ctx); err != nil {
		return err
	}
	p.watcher.record(func(h *history.History) { h.Kills = append(h.Kills, p.watcher.at(at)) },
		history.Event{Lane: history.LaneRunner, Text: "kills the provider"})
	return p.watcher.until(ctx, "the provider to be started again",
		func() (bool, error) { return provider.Process() != old, nil })
}

// wakeWhilePending wakes a resource some time after it has said that it will try again.
// That cannot hide a provider which would never wake, unless a fault has come since.
func wakeWhilePending(ctx context.Context, w *writer, after time.Duration) {
	var waiting sync.Map
	w.watcher.onPending.Store(new(func(key kube.Key) {
		said := w.watcher.seconds()
		if _, already := waiting.LoadOrStore(key, true); already {
			return
		}
		// An object's events stop after 25, so a long grace period gets longer pauses.
		time.AfterFunc(max(after, time.Since(w.watcher.start)/6), func() {
			waiting.Delete(key)
			faulted := slices.ContainsFunc(w.watcher.sofar().Writes, func(write history.Write) bool {
				return write.Fault != "" && write.Ended >= said
			})
			if o := w.watcher.now(key); o != nil && !faulted && w.watcher.lifetime.Err() == nil {
				w.watcher.say("annotates a resource that waits for its creation grace period to end")
				_ = w.wake(ctx, o) // The provider's own retry comes in any case.
			}
		})
	}))
}
