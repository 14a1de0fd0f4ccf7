package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	kerrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/text"
)

func (p *player) step(ctx context.Context, s scenario.Step) error {
	err := p.take(ctx, s)
	if what, hidden := errors.AsType[record.Unseen](err); hidden && s.Optional {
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
		p.watcher.Say(said)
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
		go p.writer.deleteUsersFirst(p.watcher.Lifetime, targets)
	case s.Import != "":
		return p.importAll(ctx, s)
	case s.Drift != "":
		return p.drift(ctx, s)
	case s.Plant != nil:
		return p.plant(ctx, s)
	case len(targets) > 0:
		if s.With, err = s.With.Eval(ctx, p.variables.scope(ctx)); err != nil {
			return err
		}
		return cluster.Each(ctx, targets, func(o *kube.Object) error { return p.change(ctx, s, o) })
	case s.Wait != "" || s.Expect != "":
		return p.await(ctx, s)
	case s.Checkpoint != "":
		return p.checkpoint(ctx, s)
	case s.Rule != "":
		return p.expectSymptom(s.Rule)
	case s.Save != nil:
		for _, name := range slices.Sorted(maps.Keys(s.Save)) {
			if err := p.variables.save(ctx, name, s.Save[name]); err != nil {
				return err
			}
		}
	case s.Repeat > 0:
		return p.repeat(ctx, s)
	case s.Intercept != nil || s.InterceptCloud != nil:
		p.interceptor.Set(*cmp.Or(s.Intercept, s.InterceptCloud), s.InterceptCloud != nil)
	case s.WakeWhilePending > 0:
		wakeWhilePending(ctx, p.writer, s)
	case s.Restart != "" || s.Upgrade != "":
		return p.restart(ctx, s.Upgrade != "")
	case s.MeasureRates != "" && p.options.Rates && p.watcher.Cluster.Plane == nil:
		p.missing("the request rates, which need an audit log")
	case s.MeasureRates != "" && p.options.Rates:
		rates, evidence, err := measureRates(ctx, p.watcher, s.MeasureRates)
		p.result.Rates = append(p.result.Rates, rates...)
		p.found(evidence)
		return err
	}
	return err
}

// isNeededFirst picks the namespaces and the definitions, which other manifests may need.
func isNeededFirst(o *kube.Object) bool {
	return slices.Contains([]string{kube.Namespace.Kind, kube.CRD.Kind, crossplane.Definition.Kind}, o.GetKind())
}

func (p *player) apply(ctx context.Context) error {
	var first, later []*kube.Object
	for _, o := range p.scenario.Manifests {
		if isNeededFirst(o) {
			first = append(first, o)
		} else {
			later = append(later, o)
		}
	}
	manifests := slices.Concat(first, later)
	for _, o := range manifests {
		if err := p.writer.create(ctx, o, 1); err != nil {
			return err
		}
	}
	for _, ref := range p.scenario.Watches {
		if err := p.watcher.WatchMore(ctx, ref); err != nil {
			return err
		}
	}
	i := slices.IndexFunc(manifests, func(o *kube.Object) bool { return cluster.IsResource(p.watcher.RoleOf(o)) })
	if !p.scenario.Scales || p.options.Resources < 2 || i < 0 {
		return nil
	}
	p.watcher.Say(fmt.Sprintf("adds %d more of the resource; the timeline follows the first", p.options.Resources-1))
	return p.writer.addCopies(ctx, manifests[i], p.options.Resources)
}

// targets returns the objects that a step writes to. One that the run did not make has no UID.
func (p *player) targets(ctx context.Context, s scenario.Step) (targets []*kube.Object, err error) {
	expression := cmp.Or(s.Patch, s.Delete, s.Finalize, s.Wake, s.Backdate)
	if expression == "" {
		return nil, nil
	}
	named, err := expression.Objects(ctx, p.variables.scope(ctx))
	for _, o := range named {
		switch own := p.watcher.Get(kube.KeyOf(o)); {
		case o.GroupVersionKind() == record.InventoryLine:
			return nil, errors.New("a line of the inventory cannot be changed or deleted")
		case s.Finalize != "" && o.GroupVersionKind() != kube.Namespace:
			return nil, fmt.Errorf("only a namespace can be finalized, not %s", kube.KeyOf(o))
		case own != nil:
			targets = append(targets, own)
		case o.GetUID() != "" && p.watcher.HasSeen(o.GetUID()): // It has just gone.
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
	case s.Backdate != "":
		return p.writer.backdate(ctx, o)
	case o.GetUID() == "":
		return p.writer.patchOutside(ctx, o, s.With)
	}
	after, err := p.permit.Patch(o, s.With)
	if err != nil {
		return err
	}
	p.watcher.Cluster.Secrets.Learn(after)
	err = p.writer.patch(ctx, o, s.With)
	if s.Optional && (kerrors.IsInvalid(err) || kerrors.IsForbidden(err) || kerrors.IsBadRequest(err)) {
		p.watcher.Record(func(h *history.History) { h.RefusedPatches = append(h.RefusedPatches, err.Error()) })
		return nil
	}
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
	case s.Backdate != "":
		return "ends the creation grace period of " + what
	case s.Wake != "":
		return "annotates " + what + ", which starts a reconcile"
	case slices.ContainsFunc(targets, secret.Holds) || secret.Holds(&kube.Object{Object: s.With}):
		return "patches " + what + " with " + secret.Redacted
	}
	patch, _ := s.With.Eval(ctx, p.variables.shown(ctx)) // The step itself reports the error.
	return "patches " + what + " with " + string(patch.JSON())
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
