package play

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

// checkpoint records how things stand. It waits first while a symptom may be mere slowness,
// and until whatever it finds has lasted. It only watches, and wakes nothing.
func (p *player) checkpoint(ctx context.Context, s scenario.Step) error {
	w := p.watcher
	lasting, _ := time.ParseDuration(s.Lasting)
	var last *judge.Rule
	var point *history.Checkpoint
	since := time.Now()
	settled := func(c history.Checkpoint) bool {
		var first *judge.Rule
		if symptoms := judge.Latest(withCheckpoint(w.sofar(), c)); len(symptoms) > 0 {
			first = symptoms[0].Rule
		}
		if first != last {
			last, since = first, time.Now()
		}
		return (first == nil || !first.Slow) && time.Since(since) >= lasting
	}
	_, err := pollEvery(ctx, 4*tick, s.AtMost+lasting, func() (bool, error) {
		// To list the cloud is dear, so that is done only when nothing else is wrong.
		if point = nil; !settled(p.snapshot(s, nil)) {
			return false, nil
		}
		point = new(p.snapshot(s, p.cloud.listing(ctx)))
		symptoms := judge.Latest(withCheckpoint(w.sofar(), *point))
		return len(symptoms) == 0 || !symptoms[0].Slow, nil
	})
	if err != nil {
		return err
	}
	if point == nil {
		point = new(p.snapshot(s, p.cloud.listing(ctx)))
	}
	switch s.Checkpoint {
	case scenario.Ready:
		point.Exchanges = p.calls.exchanges()
		p.compareAccounts()
	case scenario.Steady, scenario.Settled:
		point.Exchanges = p.calls.exchanges()
	case scenario.Upgraded:
		point.Unreadable = p.unreadable(ctx)
	}
	w.record(func(h *history.History) { *h = withCheckpoint(*h, *point) })
	goOn := p.options.AfterCheckpoint
	if goOn == nil {
		goOn = func(h history.History) bool { return !judge.Blocked(judge.Latest(h)) }
	}
	if !goOn(w.sofar()) {
		return errActEnds
	}
	return ctx.Err()
}

func withCheckpoint(h history.History, c history.Checkpoint) history.History {
	h.Checkpoints = append(slices.Clip(h.Checkpoints), c)
	return h
}

func (p *player) snapshot(s scenario.Step, cloud *history.Cloud) history.Checkpoint {
	w := p.watcher
	p.logs.catchUp()
	c := history.Checkpoint{Name: s.Checkpoint, About: s.About, Cloud: cloud}
	for _, o := range w.matching(func(o *kube.Object) bool { return !isEvent(o) && !w.isExternal(o) }) {
		list := &c.Others
		if role := w.roleOf(o); isResource(role) {
			list = &c.Resources
		} else if role == crossplane.ConfigUsage {
			list = &c.Usages
		}
		if kept := p.kept[kube.KeyOf(o)]; kept[0] != o {
			p.kept[kube.KeyOf(o)] = [2]*kube.Object{o, forHistory(o)}
		}
		*list = append(*list, p.kept[kube.KeyOf(o)][1])
		if secret := w.now(crossplane.ConnectionSecret(o)); secret != nil && w.scenario.Upgrades() {
			for key, value := range kube.FieldsAt(secret, "data") {
				c.Secrets = with(c.Secrets, o.GetName()+" "+key, fmt.Sprintf("%x", maphash.String(secretSeed, fmt.Sprint(value))))
			}
		}
	}
	c.Seconds = w.seconds()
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

// expectSymptom takes a rule step. So the code that found a bug also says whether it is still there.
func (p *player) expectSymptom(name string) error {
	h := p.watcher.sofar()
	symptoms, rule := judge.Symptoms(h), judge.Named(name)
	if i := slices.IndexFunc(symptoms, func(s judge.Symptom) bool { return s.Rule == rule }); i >= 0 {
		p.found(symptoms[i].Evidence)
		p.symptomShows(h.Checkpoints[symptoms[i].Checkpoint].Seconds)
		return nil
	}
	for _, s := range symptoms {
		switch {
		case s.Blocks && s.Verdict == judge.Pass:
			return ending{history.NotReproduced, strings.ToLower(s.Summary[:1]) + s.Summary[1:]}
		case s.Blocks || s.Summary == "":
			return fmt.Errorf("the steps before the symptom did not end as in a clean run: %s", s.Evidence)
		}
	}
	switch injection := judge.InjectionOf(h); {
	case len(h.Checkpoints) == 0:
		return errors.New("a rule needs a checkpoint before it")
	case rule.NeedsCloud && h.Expected.Externals > 0 && h.Checkpoints[0].Cloud == nil:
		return unseen("the external resources, which need --inventory")
	case p.scenario.Needs.Cloud && len(h.Calls) == 0:
		return errors.New("no call has come through the proxy: check --cloud")
	case injection == judge.NoWrite: // A fix may have done away with that write.
		return ending{history.NotReproduced, injection.String()}
	case injection != judge.Injected:
		return errors.New(injection.String())
	}
	return ending{history.NotReproduced, "the provider behaves as expected"}
}
