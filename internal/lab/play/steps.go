package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

func (r *Run) step(ctx context.Context, s scenario.Step) error {
	err := r.take(ctx, s)
	if what, hidden := errors.AsType[unseen](err); hidden && s.Optional {
		r.missing(string(what))
		return nil
	}
	return err
}

func (r *Run) take(ctx context.Context, s scenario.Step) error {
	scope := r.scope(ctx)
	if s.If != "" {
		if wanted, err := s.If.Eval(ctx, scope); !wanted || err != nil {
			return err
		}
	}
	targets, err := r.targets(ctx, s)
	if err != nil {
		return err
	}
	said, err := s.Say.Eval(ctx, scope)
	if err != nil {
		return err
	}
	if said = cmp.Or(said, describe(s, targets)); said != "" {
		r.say(said)
	}
	switch {
	case s.Apply != "":
		err = r.apply(ctx)
	case s.Create != nil:
		err = r.createCopies(ctx, &kube.Object{Object: s.Create}, s.Copies)
	case len(targets) > 0:
		if s.With, err = s.With.Eval(ctx, scope); err == nil {
			err = each(ctx, targets, func(o *kube.Object) error { return r.change(ctx, s, o) })
		}
	case s.Wait != "" || s.Expect != "":
		err = r.await(ctx, s)
	case s.Save != nil:
		for _, name := range slices.Sorted(maps.Keys(s.Save)) {
			value, evalErr := s.Save[name].Eval(ctx, scope)
			if err = cmp.Or(err, evalErr); evalErr == nil {
				r.saved[name] = value
			}
		}
	case s.Repeat > 0:
		err = r.repeat(ctx, s)
	case s.Intercept != nil:
		r.intercept(*s.Intercept)
	case s.Restart != "":
		err = r.restart(ctx)
	case s.MeasureRates != "":
		err = r.measureRates(ctx, s.MeasureRates)
	}
	if err != nil || s.Found == "" {
		return err
	}
	evidence, err := s.Found.Eval(ctx, scope)
	if err == nil {
		r.found(evidence)
	}
	return err
}

// targets returns the objects that a step writes to. It fails on one that is not the run's own.
func (r *Run) targets(ctx context.Context, s scenario.Step) ([]*kube.Object, error) {
	expression := cmp.Or(s.Patch, s.Delete, s.Finalize)
	if expression == "" {
		return nil, nil
	}
	targets, err := expression.Objects(ctx, r.scope(ctx))
	for i, o := range targets {
		switch own := r.history.Now(kube.KeyOf(o)); {
		case o.GetKind() == inventoryLine.Kind:
			return nil, errors.New("a line of the inventory cannot be changed or deleted")
		case s.Finalize != "" && o.GroupVersionKind() != kube.Namespace:
			return nil, fmt.Errorf("only a namespace can be finalized, not %s", kube.KeyOf(o))
		case own != nil && r.owns(own):
			targets[i] = own
		case o.GetUID() != "" && r.owns(o) && own == nil:
			targets[i] = nil // It has just gone.
		case r.scenario.Needs.WholeCluster == "" || s.Patch == "":
			return nil, fmt.Errorf("the run did not make %s: a step may only patch such an object, and only with needs.wholeCluster", kube.KeyOf(o))
		}
	}
	return slices.DeleteFunc(targets, func(o *kube.Object) bool { return o == nil }), err
}

// describe tells what a step does that does not say so itself.
func describe(s scenario.Step, targets []*kube.Object) string {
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
	case s.Patch != "":
		return "patches " + what + " with " + string(encode(s.With))
	case s.Finalize != "":
		return "finalizes " + what + " by force"
	}
	return "deletes " + what
}

func each[T any](ctx context.Context, items []T, do func(T) error) error {
	var g errgroup.Group
	g.SetLimit(16)
	for _, item := range items {
		if ctx.Err() == nil {
			g.Go(func() error { return do(item) })
		}
	}
	return cmp.Or(g.Wait(), ctx.Err())
}

func (r *Run) repeat(ctx context.Context, s scenario.Step) error {
	for range s.Repeat {
		for _, inner := range s.Steps {
			if err := r.step(ctx, inner); err != nil {
				return fmt.Errorf("in the step at line %d: %w", inner.Line, err)
			}
		}
		if done, err := cmp.Or(s.Until, "false").Eval(ctx, r.scope(ctx)); done || err != nil {
			return err
		}
	}
	return nil
}

// commands returns some steps as kubectl commands, for the objects as they are now.
func (r *Run) commands(ctx context.Context, steps []scenario.Step) (lines []string) {
	comment := func(s string) { lines = append(lines, "# "+text.Line(s)) }
	for _, s := range steps {
		if wanted, _ := cmp.Or(s.If, "true").Eval(ctx, r.scope(ctx)); !wanted {
			continue
		}
		targets, err := r.targets(ctx, s)
		if err == nil {
			s.With, err = s.With.Eval(ctx, r.scope(ctx))
		}
		switch {
		case err != nil:
			comment(fmt.Sprintf("Take the step at line %d by hand: %v", s.Line, err))
		case s.Create != nil:
			lines = append(lines, s.Kubectl(nil))
		case s.Wait != "":
			comment("Wait for " + awaited(s) + ".")
		case s.Restart != "":
			lines = append(lines, fmt.Sprint("kill -9 ", r.cluster.Plane.Provider.Process().PID()))
		case s.Repeat > 0:
			lines = append(lines, r.commands(ctx, s.Steps)...)
		}
		for _, o := range targets {
			lines = append(lines, s.Kubectl(o))
		}
	}
	return lines
}

func awaited(s scenario.Step) string {
	return cmp.Or(s.For, "`"+strings.Join(strings.Fields(string(s.Wait+s.Expect)), " ")+"`")
}
