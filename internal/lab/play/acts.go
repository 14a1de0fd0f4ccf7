package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// play plays each act.
func (p *player) play(ctx context.Context) error {
	if err := p.prepare(ctx); err != nil {
		return err
	}
	s := p.scenario
	err := p.provoke(ctx)
	if err == nil {
		err = p.perform(ctx, scenario.Signature, s.Signature)
	}
	switch verdict, _ := verdictOf(err); {
	case verdict == history.Reproduced && p.options.Hold != nil:
		p.watcher.Begin("")
		p.options.Hold(p.commands(ctx, s.Remedy))
		return nil
	case len(s.Remedy) == 0:
		return err
	case verdict == history.NotReproduced && len(p.watcher.Resources()) == 0:
		if leak := p.nothingIsLeft(ctx); leak != nil {
			return leak // A cure that leaks is no cure.
		}
		return err
	case err != nil:
		return err
	}
	if err := p.perform(ctx, scenario.Remedy, s.Remedy); err != nil {
		return err
	}
	return p.nothingIsLeft(ctx)
}

// prepare starts to record, before the run's first write.
func (p *player) prepare(ctx context.Context) error {
	c := p.watcher.Cluster
	if p.scenario.Reads("exits") {
		p.variables.earlierExits, _ = c.Exits(ctx) // A step that asks for them reports the error.
	}
	if c.Plane != nil {
		if err := p.logs.Follow(); err != nil {
			return err
		}
		p.logFrom = c.Plane.Provider.LogSize()
		p.interceptor.Attach(c.Plane.Provider.Proxy)
	}
	if c.Inventory == nil || c.Cloud == nil || len(c.Cloud.Header) == 0 {
		return nil
	}
	address, err := p.writer.router.Address(kube.Key{})
	if err != nil {
		return err
	}
	return p.externals.UseAddress(ctx, address)
}

func (p *player) provoke(ctx context.Context) error {
	if p.options.Conduct != nil {
		return p.options.Conduct(ctx, p)
	}
	steps := p.scenario.Provoke
	if !slices.ContainsFunc(p.scenario.Steps(), func(step scenario.Step) bool { return step.Apply != "" }) {
		steps = slices.Concat([]scenario.Step{{Apply: "manifests"}}, steps)
	}
	return p.perform(ctx, scenario.Provoke, steps)
}

// Take is that of a Run.
func (p *player) Take(ctx context.Context, from, to int) error {
	return p.perform(ctx, scenario.Provoke, p.scenario.Provoke[from:to])
}

// History is that of a Run.
func (p *player) History() history.History { return p.watcher.History() }

func (p *player) perform(ctx context.Context, act string, steps []scenario.Step) error {
	p.act = act
	p.watcher.Begin(act)
	if ns := p.watcher.Get(p.watcher.NamespaceKey()); act == scenario.Remedy && kube.Deleting(ns) {
		// Any edit brings the namespace controller back in 5 s, where it would take 8.
		if err := p.writer.wake(ctx, ns); err != nil {
			return err
		}
	}
	for _, step := range steps {
		switch err := p.step(ctx, step); {
		case errors.Is(err, errActEnds):
			return nil
		case err != nil && step.Line == 0:
			return fmt.Errorf("%s: %w", act, err)
		case err != nil:
			return fmt.Errorf("%s, line %d: %w", act, step.Line, err)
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
	allGone := func() (bool, error) { return len(w.Resources()) == 0, nil }
	if err := w.Until(ctx, "the resources to go", allGone); err != nil {
		return fmt.Errorf("%s: %w", p.act, err)
	}
	var left []*kube.Object
	_, err := cluster.Poll(ctx, leakGrace, func() (_ bool, err error) {
		left, err = p.externals.List(ctx)
		return len(left) == 0, err
	})
	switch _, isUnseen := errors.AsType[record.Unseen](err); {
	case isUnseen:
		p.missing("whether anything leaked is unknown, without --inventory")
	case err != nil:
		return err
	case len(left) > 0:
		p.result.Leaks = record.ExternalNames(left)
		return fmt.Errorf("%s: the resources are gone, but the cloud still holds %s",
			p.act, text.Count(len(left), "external resource"))
	case w.Cluster.Inventory != nil && !p.externals.HasListed():
		p.missing("whether anything leaked is unknown, since no line of the inventory held the run's name " +
			"or a placeholder's value; it has " + text.Count(p.externals.OtherLines(), "other line"))
	case w.First(cluster.IsResource).Name != "":
		p.found("nothing is left in the cloud")
	}
	return nil
}
