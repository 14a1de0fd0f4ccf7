package play

import (
	"context"
	"errors"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// A Stop is the end of a provider that repro has brought about.
type Stop struct {
	At time.Time
	// RefusedCRDs are the errors for which an upgrade has not taken place.
	RefusedCRDs []string
	Err         error
}

// StopProvider kills the provider, which is then started again, or upgrades it.
func (c *Cluster) StopProvider(ctx context.Context, upgrade bool) Stop {
	stop := Stop{At: time.Now()}
	switch {
	case ctx.Err() != nil: // The clean-up needs the provider.
		stop.Err = ctx.Err()
	case !upgrade:
		c.Plane.Provider.Process().Kill()
	case !c.Older:
		stop.Err = errors.New("the provider has been upgraded already")
	default:
		stop.RefusedCRDs, stop.Err = c.Upgrade(ctx)
	}
	return stop
}

// restart takes a restart step, or an upgrade step.
func (p *player) restart(ctx context.Context, upgrade bool) error {
	w, provider := p.watcher, p.watcher.cluster.Plane.Provider
	old, stopProvider := provider.Process(), p.options.StopProvider
	if stopProvider == nil {
		stopProvider = w.cluster.StopProvider
	}
	stop := stopProvider(ctx, upgrade)
	if stop.Err != nil {
		return stop.Err
	}
	line := history.Event{Lane: history.LaneRunner, Text: "kills the provider"}
	if upgrade {
		line.Text = "upgrades the provider"
	}
	w.record(func(h *history.History) { h.Kills, h.RefusedCRDs = append(h.Kills, w.at(stop.At)), stop.RefusedCRDs }, line)
	if upgrade {
		return nil
	}
	return w.until(ctx, "the provider to be started again",
		func() (bool, error) { return provider.Process() != old && provider.IsReady(ctx), nil })
}

// unreadable returns the error of each resource that the API server cannot give now.
func (p *player) unreadable(ctx context.Context) (errs []string) {
	for _, o := range p.watcher.resources() {
		if err := p.writer.client.Get(ctx, client.ObjectKeyFromObject(o), o.DeepCopy()); err != nil {
			errs = append(errs, kube.KeyOf(o).String()+": "+err.Error())
		}
	}
	return errs
}
