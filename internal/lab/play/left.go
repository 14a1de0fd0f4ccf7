package play

import (
	"context"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/record"
)

// lastListingLimit bounds the inventory after the second signal.
const lastListingLimit = 5 * time.Second

func (c cleaner) whatIsLeft(ctx context.Context) (listed []string, unlisted []leftover.Entry) {
	w, h := c.watcher, c.watcher.History()
	for _, want := range h.Expected.Resources {
		if c.referee == nil {
			break
		}
		w.Leftovers.Prove(want.Object, c.referee.AfterDeletion(h, want.Object))
	}
	unlisted = w.Leftovers.List()
	for i := range unlisted {
		unlisted[i].Text = c.writer.router.AsSpelled(unlisted[i].Text)
	}
	if w.Cluster.Inventory != nil {
		if ctx.Err() != nil {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), lastListingLimit)
			defer cancel()
		}
		// If the inventory fails, its last listing stands, and may lack something.
		if _, err := c.externals.List(ctx); err == nil {
			unlisted = slices.DeleteFunc(unlisted, c.externals.Covers)
		}
		listed = record.ExternalNames(w.Matching(w.IsExternal))
	}
	if w.Cluster.Cloud.HasAccounts() {
		for i := range listed {
			listed[i] += ", in the account " + h.Account
		}
		for i := range unlisted {
			unlisted[i].Text += ", in the account " + h.Account
		}
	}
	return listed, unlisted
}
