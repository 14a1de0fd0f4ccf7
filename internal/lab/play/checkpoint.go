package play

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

// checkpoint records how things stand. It only watches, and wakes nothing.
func (p *player) checkpoint(ctx context.Context, s scenario.Step) error {
	point, err := p.awaitCheckpoint(ctx, s)
	if err != nil {
		return err
	}
	switch s.Checkpoint {
	case scenario.Ready:
		point.Exchanges = p.calls.Exchanges()
		p.calls.CompareAccounts()
	case scenario.Steady, scenario.Settled, scenario.Updated:
		point.Exchanges = p.calls.Exchanges()
	case scenario.Searched:
		if point.Search, err = p.searchForSecrets(); err != nil {
			return err
		}
	case scenario.Upgraded:
		point.Unreadable = p.unreadable(ctx)
	}
	// A listing that was interrupted shows nothing.
	if err := ctx.Err(); err != nil {
		return err
	}
	p.watcher.Record(func(h *history.History) { *h = withCheckpoint(*h, point) })
	if !p.goesOn() {
		return errActEnds
	}
	return nil
}

func (p *player) goesOn() bool {
	if p.options.AfterCheckpoint != nil {
		return p.options.AfterCheckpoint(p.History())
	}
	return !p.options.Referee.Blocked(p.History())
}

// awaitCheckpoint waits while a symptom may be mere slowness, and until whatever it finds has lasted.
func (p *player) awaitCheckpoint(ctx context.Context, s scenario.Step) (history.Checkpoint, error) {
	lasting, _ := time.ParseDuration(s.Lasting) // The file was validated.
	firstSymptom := func(c history.Checkpoint) (rule string, mayEnd bool) {
		return p.options.Referee.FirstSymptom(withCheckpoint(p.History(), c))
	}
	var point history.Checkpoint
	var lastRule string
	since := time.Now()
	isFinal, err := cluster.PollEvery(ctx, 4*cluster.Tick, s.AtMost+lasting, func() (bool, error) {
		rule, mayEnd := firstSymptom(p.snapshot(s, nil))
		if rule != lastRule {
			lastRule = rule
			since = time.Now()
		}
		if mayEnd || time.Since(since) < lasting {
			return false, nil
		}
		// To list the cloud is dear, so that is done only when nothing else is wrong.
		point = p.snapshot(s, p.externals.Listing(ctx))
		_, mayEnd = firstSymptom(point)
		return !mayEnd, nil
	})
	if err == nil && !isFinal {
		point = p.snapshot(s, p.externals.Listing(ctx))
	}
	return point, err
}

func withCheckpoint(h history.History, c history.Checkpoint) history.History {
	h.Checkpoints = append(slices.Clip(h.Checkpoints), c)
	return h
}

// A snapshot is an object as the watch has it, and as the history has it.
type snapshot struct{ seen, kept *kube.Object }

func (p *player) snapshot(s scenario.Step, cloud *history.Listing) history.Checkpoint {
	w := p.watcher
	p.logs.CatchUp()
	c := history.Checkpoint{Name: s.Checkpoint, About: s.About, Cloud: cloud}
	for _, o := range w.Matching(func(o *kube.Object) bool { return !kube.IsEvent(o) && !w.IsExternal(o) }) {
		key := kube.KeyOf(o)
		if p.snapshots[key].seen != o {
			p.snapshots[key] = snapshot{seen: o, kept: forHistory(o)}
		}
		switch kept := p.snapshots[key].kept; {
		case cluster.IsResource(w.RoleOf(o)):
			c.Resources = append(c.Resources, kept)
		case w.RoleOf(o) == crossplane.ConfigUsage:
			c.Usages = append(c.Usages, kept)
		default:
			c.Others = append(c.Others, kept)
		}
		if connection := w.Get(crossplane.ConnectionSecret(o)); connection != nil && w.Scenario.Restarts() {
			for name, value := range kube.FieldsAt(connection, "data") {
				checksum := fmt.Sprintf("%x", maphash.String(secretSeed, fmt.Sprint(value)))
				c.Secrets = kube.With(c.Secrets, o.GetName()+" "+name, checksum)
			}
		}
	}
	c.Seconds = w.Seconds()
	return c
}

var secretSeed = maphash.MakeSeed()

// forHistory returns an object without its Secrets' values and its managed fields.
func forHistory(o *kube.Object) *kube.Object {
	o = &kube.Object{Object: maps.Clone(o.Object)}
	o.Object["metadata"] = maps.Clone(kube.FieldsAt(o, "metadata"))
	unstructured.RemoveNestedField(o.Object, "metadata", "managedFields")
	return secret.Redact(o)
}

// expectSymptom takes a rule step.
func (p *player) expectSymptom(rule string) error {
	p.logs.CatchUp()
	h := p.History()
	switch ruling := p.options.Referee.Decide(h, rule); {
	case ruling.Verdict == history.Reproduced:
		p.found(ruling.Reason)
		p.symptomShows(ruling.Seconds)
		return nil
	case ruling.Verdict == history.Error:
		return errors.New(ruling.Reason)
	case ruling.Verdict == history.NotReproduced && p.scenario.Needs.Cloud && len(h.Calls) == 0:
		return errors.New("no call has come through the proxy: check --cloud")
	default:
		return ending{verdict: ruling.Verdict, reason: ruling.Reason}
	}
}
