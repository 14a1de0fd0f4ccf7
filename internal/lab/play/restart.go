package play

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// restart takes a restart step, or an upgrade step.
func (p *player) restart(ctx context.Context, upgrade bool) error {
	w, provider := p.watcher, p.watcher.Cluster.Plane.Provider
	old, stopProvider := provider.Process(), p.options.StopProvider
	if stopProvider == nil {
		stopProvider = w.Cluster.StopProvider
	}
	stop := stopProvider(ctx, upgrade)
	if stop.Err != nil {
		return stop.Err
	}
	line := history.Event{Lane: history.LaneRunner, Text: "kills the provider"}
	if upgrade {
		line.Text = "upgrades the provider"
	}
	w.Record(func(h *history.History) {
		h.Kills = append(h.Kills, w.At(stop.At))
		h.RefusedCRDs = stop.RefusedCRDs
	}, line)
	if upgrade {
		return nil
	}
	return w.Until(ctx, "the provider to be started again",
		func() (bool, error) { return provider.Process() != old && provider.IsReady(ctx), nil })
}

// unreadable returns the error of each resource that the API server cannot give now.
func (p *player) unreadable(ctx context.Context) (errs []string) {
	for _, o := range p.watcher.Resources() {
		if err := p.writer.client.Get(ctx, client.ObjectKeyFromObject(o), o.DeepCopy()); err != nil {
			errs = append(errs, kube.KeyOf(o).String()+": "+err.Error())
		}
	}
	return errs
}
