package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Plans are written for a provider that reconciles in no time. This file fits them to one that takes seconds.

// A Pace is how fast a provider has been seen to work. The zero value has not been measured.
type Pace struct {
	// Reconcile is how long one takes.
	Reconcile time.Duration
	// Busy is the share of its life in which a resource is being reconciled.
	Busy float64
}

// usualOfTerraform stands in until the first runs have been measured.
var usualOfTerraform = Pace{Reconcile: 2 * time.Second, Busy: 0.7}

const (
	// upjetTimeout is how long upjet lets one reconcile take.
	upjetTimeout = 3 * time.Minute
	// noticeable is the longest reconcile for which the plans' own waits leave room.
	noticeable = 2 * time.Second
	// Terraform and its plugin keep a core busy, and take about 100 MB. So there may be only a few runs of
	// them for each core, both as a rule and when each resource is reconciled at once, as after a restart.
	reconcilesPerCore, mostResourcesPerCore = 2, 6
)

// MeasurePace times each reconcile that a run has started, up to the write of the status that ends it.
func MeasurePace(runs []history.History) Pace {
	var took []float64
	var reconciles, lived float64
	for _, h := range runs {
		ends := slices.DeleteFunc(slices.Clone(h.Writes),
			func(w history.Write) bool { return !strings.HasSuffix(w.Resource, "/status") || w.IsToConfig() })
		for _, wake := range h.Wakes {
			i := slices.IndexFunc(ends, func(w history.Write) bool { return w.IsTo(wake.Object) && w.Seconds > wake.Seconds })
			if i >= 0 {
				took = append(took, ends[i].Seconds-wake.Seconds)
			}
		}
		if len(ends) > 0 {
			reconciles += float64(len(ends))
			lived += ends[len(ends)-1].Seconds * float64(max(len(h.Expected.Resources), 1))
		}
	}
	if len(took) == 0 {
		return Pace{}
	}
	slices.Sort(took)
	median := took[len(took)/2]
	return Pace{Reconcile: seconds(median), Busy: min(median*reconciles/lived, 1)}
}

// ResourcesAtOnce is how many this machine can serve, or 0 if the provider's engine sets no limit.
func (s Setting) ResourcesAtOnce() int {
	if !s.Terraform {
		return 0
	}
	perCore := min(reconcilesPerCore/cmp.Or(s.Pace, usualOfTerraform).Busy, mostResourcesPerCore)
	return int(math.Ceil(perCore * float64(max(s.Cores, 1))))
}

// Slack is how long a reconcile may take while the machine is as busy as the runs will make it.
// It is 0 for a provider that answers at once.
func (s Setting) Slack() time.Duration {
	if !s.Terraform {
		if s.Pace.Reconcile <= noticeable {
			return 0
		}
		return s.Pace.Reconcile.Round(time.Second)
	}
	crowding := max(float64(s.Parallel)/float64(s.ResourcesAtOnce()), 1)
	busy := reconcilesPerCore * crowding * cmp.Or(s.Pace, usualOfTerraform).Reconcile.Seconds()
	return seconds(math.Ceil(busy))
}

// Economizes says that plans leave out what is least likely to show a bug, since each reconcile is dear:
// a fault in each repeat of a status write, and the update of a plan whose fault is in another phase.
func (s Setting) Economizes() bool { return s.Terraform && !s.All }

// writesToTry returns the writes of a clean run that meet a fault.
func (w Planner) writesToTry() []Fault {
	return slices.DeleteFunc(slices.Clone(w.Model.writes), func(f Fault) bool {
		return w.Economizes() && f.Nth > 1 && strings.HasSuffix(f.Resource, "/status")
	})
}

// measured returns the setting, with the pace of the clean runs once they have ended.
func (w Planner) measured() Setting {
	s := w.Setting
	if w.Model != nil {
		s.Pace = w.Model.pace
	}
	return s
}

// runsAtOnce is how many runs of these examples may be under way, or 0 for no limit.
func (w Planner) runsAtOnce() int {
	resources := w.measured().ResourcesAtOnce()
	if w.Parallel > 0 || resources == 0 {
		return w.Parallel
	}
	return max(resources/max(len(w.Resources()), 1), 1)
}

// stretch returns some steps with time for slow reconciles. A limit gets time for several, which costs
// nothing when all goes well. A time that always passes in full gets time for one.
func stretch(steps []scenario.Step, slack time.Duration) []scenario.Step {
	const reconcilesInALimit = 4
	steps = slices.Clone(steps)
	for i := range steps {
		step := &steps[i]
		switch {
		case step.Wait == "false":
			step.AtMost += slack
		case step.AtMost > 0:
			step.AtMost += reconcilesInALimit * slack
		case step.WakeWhilePending > 0: // Each wake is one more reconcile.
			step.WakeWhilePending += 2 * slack
		}
		if lasting, err := time.ParseDuration(step.Lasting); err == nil && slack > lasting {
			step.Lasting = slack.String()
		}
	}
	return steps
}

// stretched returns a fault that lasts through the next reconcile too, if it is one that lasts.
func (k faultKind) stretched(slack time.Duration) faultKind {
	window := &k.For
	if k.Lag > 0 {
		window = &k.Lag
	}
	if *window == 0 || k.Hold != "" {
		return k
	}
	inWords := func(d time.Duration) string { return fmt.Sprintf(" %g s", d.Seconds()) }
	k.does = strings.Replace(k.does, inWords(*window), inWords(*window+slack), 1)
	*window += slack
	return k
}
