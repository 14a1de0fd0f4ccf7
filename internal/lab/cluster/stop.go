package cluster

import (
	"context"
	"errors"
	"time"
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
		c.Plane.Provider.Kill()
	case !c.Older:
		stop.Err = errors.New("the provider has been upgraded already")
	default:
		stop.RefusedCRDs, stop.Err = c.Upgrade(ctx)
	}
	return stop
}
