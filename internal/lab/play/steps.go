package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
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
	case s.UsersFirst:
		go p.writer.deleteUsersFirst(p.watcher.lifetime, targets)
	case s.Import != "":
		return p.importAll(ctx, s)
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
	case s.Intercept != nil || s.InterceptCloud != nil:
		p.interceptor.set(*cmp.Or(s.Intercept, s.InterceptCloud), s.InterceptCloud != nil)
	case s.WakeWhilePending > 0:
		wakeWhilePending(ctx, p.writer, s.WakeWhilePending)
	case s.Restart != "" || s.Upgrade != "":
		return p.restart(ctx, s.Upgrade != "")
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
		return p.reconcile(ctx, o, s.AtMost)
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

// reconcile wakes a resource, and waits at most some time for the write of its status that ends a
// reconcile. A runtime that leaves an unchanged status unwritten is taken as done once it falls silent.
func (p *player) reconcile(ctx context.Context, o *kube.Object, atMost time.Duration) error {
	w, key := p.watcher, kube.KeyOf(o)
	woken := w.seconds()
	if err := p.writer.wake(ctx, o); err != nil || atMost == 0 {
		return err
	}
	_, err := poll(ctx, atMost, func() (bool, error) {
		h := w.sofar()
		last := h.LastSeenAtWork(key, w.seconds())
		return w.now(key) == nil || last > woken && w.seconds()-last > 15 ||
			slices.ContainsFunc(h.Writes, func(write history.Write) bool {
				return write.IsTo(key) && strings.HasSuffix(write.Resource, "/status") && write.Seconds > woken &&
					write.Code == http.StatusOK &&
					w.seconds()-write.Ended > 0.5 // Its events trail it.
			}), nil
	})
	return err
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

// wakeWhilePending wakes a resource from time to time, once it has said that it will try again.
// That cannot hide a provider which would never wake, so long as the resource stays as it was,
// and no fault comes. It does not wait to be told again, since an object's events stop after 25.
func wakeWhilePending(ctx context.Context, w *writer, after time.Duration) {
	var waiting sync.Map
	w.watcher.onPending.Store(new(func(key kube.Key) {
		said, then := w.watcher.seconds(), w.watcher.now(key)
		if _, already := waiting.LoadOrStore(key, true); already {
			return
		}
		go func() {
			defer waiting.Delete(key)
			for since := time.Now(); Sleep(w.watcher.lifetime, max(after, time.Since(since)/8)) == nil; {
				o := w.watcher.now(key)
				if o == nil || w.watcher.sofar().LastFault() >= said || time.Since(since) > longestGrace ||
					kube.Deleting(o) != kube.Deleting(then) || crossplane.AsAwaited(o) != crossplane.AsAwaited(then) {
					return
				}
				w.watcher.say("annotates a resource that waits for its creation grace period to end")
				_ = w.wake(ctx, o) // The provider's own retry comes in any case.
			}
		}()
	}))
}

// longestGrace is longer than any creation grace period that is known.
const longestGrace = 10 * time.Minute
