package play

import (
	"context"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/text"
)

// lastListingLimit bounds the inventory after the second signal.
const lastListingLimit = 5 * time.Second

func (c cleaner) whatIsLeft(ctx context.Context) (listed []string, unlisted []leftover.Entry) {
	w, h := c.watcher, c.watcher.sofar()
	for _, want := range h.Expected.Resources {
		switch {
		case judge.HasLeaked(h, want.Object):
			w.leftovers.Prove(want.Object, leftover.ProvedLeaked)
		case judge.IsProvedGone(h, want.Object):
			w.leftovers.Prove(want.Object, leftover.ProvedGone)
		}
	}
	unlisted = w.leftovers.List()
	if w.cluster.Inventory != nil {
		if ctx.Err() != nil {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), lastListingLimit)
			defer cancel()
		}
		// If the inventory fails, its last listing stands, and may lack something.
		if _, err := c.cloud.externals(ctx); err == nil {
			unlisted = slices.DeleteFunc(unlisted, c.cloud.covers)
		}
		listed = externalNames(w.matching(w.isExternal))
	}
	if w.cluster.Cloud.HasAccounts() {
		for i := range listed {
			listed[i] += ", in the account " + h.Account
		}
		for i := range unlisted {
			unlisted[i].Text += ", in the account " + h.Account
		}
	}
	return listed, unlisted
}

// ReportCleanUp waits for ctx to end, and then says from time to time how many resources are still being deleted.
func (c *Cluster) ReportCleanUp(ctx context.Context, say func(string)) {
	cleanUp, cancel := c.cleanUpContext(ctx)
	defer cancel()
	select {
	case <-cleanUp.Done():
	case <-ctx.Done():
	}
	var told int
	var toldAt time.Time
	for Sleep(cleanUp, 500*time.Millisecond) == nil {
		count := 0
		for _, n := range c.deleting.Range {
			count += n.(int)
		}
		isDue := time.Since(toldAt) > 30*time.Second || count != told && time.Since(toldAt) > 2*time.Second
		if count > 0 && isDue {
			say("Deleting " + text.Count(count, "resource") + ". Press Ctrl-C again to stop, and to list what is left.")
			told, toldAt = count, time.Now()
		}
	}
}
