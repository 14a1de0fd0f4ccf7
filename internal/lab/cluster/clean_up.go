package cluster

import (
	"context"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/interrupt"
	"github.com/provider-repro/provider-repro/internal/text"
)

// CleanUpContext ends at the second signal, and when a part of the private control plane dies.
func (c *Cluster) CleanUpContext(run context.Context) (context.Context, context.CancelFunc) {
	if c.Plane == nil {
		return context.WithCancel(interrupt.CleanUp(run))
	}
	return c.Plane.Watch(interrupt.CleanUp(run))
}

// ReportCleanUp waits for ctx to end, and then says from time to time how many resources are still being deleted.
func (c *Cluster) ReportCleanUp(ctx context.Context, say func(string)) {
	cleanUp, cancel := c.CleanUpContext(ctx)
	defer cancel()
	select {
	case <-cleanUp.Done():
	case <-ctx.Done():
	}
	var reported int
	var reportedAt time.Time
	for Sleep(cleanUp, 500*time.Millisecond) == nil {
		count := c.countDeleting()
		isDue := time.Since(reportedAt) > 30*time.Second || count != reported && time.Since(reportedAt) > 2*time.Second
		if count > 0 && isDue {
			say("Deleting " + text.Count(count, "resource") + ". " +
				interrupt.HowToStopCleanUp(ctx) + " to stop, and to list what is left.")
			reported = count
			reportedAt = time.Now()
		}
	}
}

// SetDeleting says for how many resources a run's clean-up is waiting.
func (c *Cluster) SetDeleting(run string, count int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deleting[run] = count
}

func (c *Cluster) countDeleting() (total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, count := range c.deleting {
		total += count
	}
	return total
}
