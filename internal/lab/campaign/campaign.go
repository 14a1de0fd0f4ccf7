// Package campaign has what repro check and repro survey share while they play: it follows the runs that
// are under way, says what they wait for and what has gone wrong, and can stop them all.
package campaign

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/play"
)

// A Campaign is the runs of one command.
type Campaign struct {
	cluster *cluster.Cluster
	say     func(string)
	waits   waits

	cancel      context.CancelFunc
	stopWaiting func() []string

	mu sync.Mutex
	// stopped says why it has ended early, and hasSaid which symptoms have been shown.
	stopped error
	hasSaid map[string]bool
}

// Start starts one. Its runs must take the context that it returns.
func Start(ctx context.Context, c *cluster.Cluster, say func(string)) (*Campaign, context.Context) {
	campaign := &Campaign{cluster: c, say: say, hasSaid: map[string]bool{}}
	ctx, campaign.cancel = context.WithCancel(ctx)
	campaign.stopWaiting = campaign.waits.report(ctx, say)
	return campaign, ctx
}

// End returns what the runs were waiting for if they were interrupted, and why they were stopped if they were.
func (c *Campaign) End() (waitingFor []string, err error) {
	waitingFor = c.stopWaiting()
	c.cancel()
	c.mu.Lock()
	defer c.mu.Unlock()
	return waitingFor, c.stopped
}

// Options returns those for a run of a name. Call done when it has ended.
func (c *Campaign) Options(run string) (o play.Options, done func()) {
	plain := func(text string) string { return examples.WithoutRun(text, run) }
	follower := &waiter{plain: plain}
	o.Run = run
	o.Referee = judge.Referee{}
	o.Allowed = permit.Allowed{HostCredentials: true} // The command has reviewed the examples' configs.
	o.OnStart = func(resources func() []*kube.Object) {
		follower.resources = resources
		c.waits.add(follower)
	}
	o.OnWrong = func(rule, symptom string) { c.sayOnce(rule, plain(symptom)) }
	return o, func() { c.waits.remove(follower) }
}

func (c *Campaign) sayOnce(rule, symptom string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.hasSaid[rule] {
		c.hasSaid[rule] = true
		c.say(symptom)
	}
}

// StopIfBypassed stops each run if a clean one has made something in a real cloud, where --cloud was meant.
func (c *Campaign) StopIfBypassed(h history.History) {
	if !c.cluster.RealCloud || c.cluster.Cloud == nil {
		return
	}
	if err := judge.Bypassed(h); err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.stopped = cmp.Or(c.stopped, err)
		c.cancel()
	}
}

// Setting returns what plans need to know of the cluster.
func (c *Campaign) Setting() plan.Setting {
	const shortPoll = 5 * time.Second
	flag, _ := plane.FlagValue(c.cluster.Plane.Provider.Args, "--poll")
	poll, err := time.ParseDuration(flag)
	return plan.Setting{
		Polls:     err == nil && poll <= shortPoll,
		Cloud:     c.cluster.Cloud != nil,
		Inventory: c.cluster.Inventory != nil,
		RealCloud: c.cluster.RealCloud,
		Terraform: c.cluster.RunsTerraform,
		Cores:     runtime.GOMAXPROCS(0),
		Parallel:  c.cluster.Parallel,
	}
}

// ProviderHistory returns each panic and each exit of the provider's so far.
func (c *Campaign) ProviderHistory() (h history.History) {
	provider := c.cluster.Plane.Provider
	for _, exit := range provider.Exits() {
		if !exit.Killed {
			h.Exits = append(h.Exits, history.Exit{Status: exit.Status, Log: exit.Log})
		}
	}
	panics, _ := provider.Panics() // It returns those that it could read.
	for _, p := range panics {
		h.Panics = append(h.Panics, history.Panic{Line: p.Line, Fatal: p.Fatal})
	}
	return h
}
