package play

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// offline returns a player with no cluster. Its namespace exists from 2 s to 4 s, and from 5 s on.
func offline(t *testing.T, steps string) *player {
	t.Helper()
	s, err := scenario.Parse("{apiVersion: " + scenario.APIVersion +
		", kind: Scenario, metadata: {name: a}, signature: [" + steps + ", {expect: 'true'}]}\n" +
		"---\n{apiVersion: v1, kind: Namespace, metadata: {name: own}}")
	if err != nil {
		t.Fatal(err)
	}
	p := newPlayer(t.Context(), &cluster.Cluster{}, s, Options{Patience: time.Minute, Referee: judge.Referee{}})
	p.watcher.MarkForeign()
	for at, exists := range map[time.Duration]bool{2: true, 4: false, 5: true} {
		time.AfterFunc(at*time.Second, func() {
			p.watcher.Observe(kube.Named(kube.Namespace, "", "own"), exists, history.Label{})
		})
	}
	return p
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		steps   string
		verdict history.Verdict
		seconds int
		reason  string
	}{
		{`{wait: "!ns.gone()"}`, history.Reproduced, 2, ""},
		{`{wait: "ns.metadata.name == 'own'"}`, history.Reproduced, 2, ""},
		{`{wait: "!ns.gone()", lasting: 3s}`, history.Reproduced, 8, ""},
		{`{wait: "false", atMost: 3s}`, history.Reproduced, 3, ""},
		{`{wait: "false", for: a miracle}`, history.Error, 60, "signature, line 1: waited 1m0s for a miracle"},
		{`{wait: "ns.typo == 1", within: 7s}`, history.Error, 7, "no such key: typo"},
		{`{wait: "false", absent: {if: "!ns.gone()", because: ` +
			`"${ns.metadata.name} is there"}}`, history.NotReproduced, 2, "own is there"},
		{`{expect: ns.gone(), lasting: 3s}`, history.Error, 2, "expected `ns.gone()`"},
		{`{expect: ns.gone(), lasting: 3s, absent: {because: it came}}`, history.NotReproduced, 2, "it came"},
		{`{expect: "false", absent: {if: "false", because: x}}`, history.Error, 0, "expected"},
		{`{expect: externals.size() == 0}`, history.Skipped, 0, "--inventory"},
		{`{expect: externals.size() == 9, optional: true}`, history.Reproduced, 0, ""},
		{`{if: "false", expect: "false"}, {save: {a: "1"}}, {expect: saved.a == 1}`, history.Reproduced, 0, ""},
		{`{repeat: 9, until: "!ns.gone()", steps: [{wait: "false", atMost: 1500ms}]}`, history.Reproduced, 3, ""},
		{`{wait: "seconds > 3"}, {expect: "seconds != 0 && objects.size() < 1.5"}`, history.Reproduced, 3, ""},
		{`{wait: "!ns.gone()"}, {checkpoint: namespace-gone, about: [{kind: ` +
			`Namespace, name: own}]}, {rule: stuck}`, history.Reproduced, 2, ""},
		{`{wait: "!ns.gone()"}, {checkpoint: namespace-gone, about: [{kind: Namespace, ` +
			`name: own}], atMost: 9s}, {rule: stuck}`, history.NotReproduced, 4, "as expected"},
		{`{wait: "!ns.gone()"}, {checkpoint: config-gone, about: [{kind: Namespace, name: own}]}, {rule: leak}`,
			history.Error, 2, "but another did"},
		{`{rule: leak}`, history.Error, 0, "needs a checkpoint"},
		{`{delete: "outside('v1', 'Namespace', '', 'kube-system')"}`, history.Error, 0, "did not make Namespace kube-system"},
		{`{patch: "{'kind': 'Node', 'metadata': {'name': 'a'}}", with: {a: b}}`, history.Error, 0, "must be an object"},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := offline(t, c.steps)
			verdict, reason := verdictOf(r.perform(t.Context(), scenario.Signature, r.scenario.Signature))
			if verdict != c.verdict || int(r.watcher.Seconds()) != c.seconds || !strings.Contains(reason, c.reason) {
				t.Errorf("%s is %s after %.1f s: %s", c.steps, verdict, r.watcher.Seconds(), reason)
			}
		})
	}
}

func TestASymptomThatMayHaveBeenMissedIsNotAbsent(t *testing.T) {
	for _, c := range []struct {
		absent  string
		late    time.Duration
		verdict history.Verdict
		reason  string
	}{
		{`{because: it went}`, 9 * time.Second, history.NotReproduced, "it went"},
		{`{because: it went}`, 30 * time.Second, history.Error, "changes were seen up to 30 s late"},
		{`{if: "true", because: the cure shows}`, 30 * time.Second, history.NotReproduced, "the cure shows"},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := offline(t, `{expect: "false", absent: `+c.absent+`}`)
			for _, late := range []time.Duration{0, 0, c.late} {
				time.Sleep(time.Minute)
				o := kube.Named(kube.Namespace, "", "own")
				o.SetManagedFields([]metav1.ManagedFieldsEntry{{Time: new(metav1.NewTime(time.Now().Add(-late)))}})
				p.watcher.Observe(o, true, history.Label{})
			}
			verdict, reason := verdictOf(p.perform(t.Context(), scenario.Signature, p.scenario.Signature))
			if verdict != c.verdict || !strings.Contains(reason, c.reason) {
				t.Errorf("%s, %s late, is %s: %s", c.absent, c.late, verdict, reason)
			}
		})
	}
}

func TestASymptomIsNotAbsentAfterALongGapBetweenLooks(t *testing.T) {
	for range 5000 { // So many runs put 15 s between two looks.
		t.Cleanup(cluster.CountRun())
	}
	synctest.Test(t, func(t *testing.T) {
		p := offline(t, `{wait: "false", atMost: 1m}, {expect: "false", absent: {because: it went}}`)
		verdict, reason := verdictOf(p.perform(t.Context(), scenario.Signature, p.scenario.Signature))
		if verdict != history.Error || !strings.Contains(reason, "up to 15 s late") {
			t.Errorf("got %s: %s", verdict, reason)
		}
	})
}
