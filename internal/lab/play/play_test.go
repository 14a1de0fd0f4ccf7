package play

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// offline returns a run with no cluster. Its namespace exists from 2 s to 4 s, and from 5 s on.
func offline(t *testing.T, steps string) *Run {
	t.Helper()
	s, err := scenario.Parse("{apiVersion: " + scenario.APIVersion + ", kind: Scenario, metadata: {name: a}, signature: [" + steps + ", {expect: 'true'}]}\n" +
		"---\n{apiVersion: v1, kind: Namespace, metadata: {name: own}}")
	if err != nil {
		t.Fatal(err)
	}
	r := &Run{scenario: s, cluster: &Cluster{}, options: Options{Patience: time.Minute}, history: history.New("signature", nil), saved: map[string]scenario.Value{}}
	r.foreign.Store(true)
	for at, exists := range map[time.Duration]bool{2: true, 4: false, 5: true} {
		time.AfterFunc(at*time.Second, func() { r.history.Observe(kube.Named(kube.Namespace, "", "own"), exists, nil) })
	}
	return r
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		steps   string
		verdict scenario.Verdict
		seconds int
		reason  string
	}{
		{`{wait: "!ns.gone()"}`, scenario.Reproduced, 2, ""},
		{`{wait: "ns.metadata.name == 'own'"}`, scenario.Reproduced, 2, ""},
		{`{wait: "!ns.gone()", lasting: 3s}`, scenario.Reproduced, 8, ""},
		{`{wait: "false", atMost: 3s}`, scenario.Reproduced, 3, ""},
		{`{wait: "false", for: a miracle}`, scenario.Error, 60, "signature, line 1: waited 1m0s for a miracle"},
		{`{wait: "ns.typo == 1", within: 7s}`, scenario.Error, 7, "no such key: typo"},
		{`{wait: "false", absent: {if: "!ns.gone()", because: "${ns.metadata.name} is there"}}`, scenario.NotReproduced, 2, "own is there"},
		{`{expect: ns.gone(), lasting: 3s}`, scenario.Error, 2, "expected `ns.gone()`"},
		{`{expect: ns.gone(), lasting: 3s, absent: {because: it came}}`, scenario.NotReproduced, 2, "it came"},
		{`{expect: "false", absent: {if: "false", because: x}}`, scenario.Error, 0, "expected"},
		{`{expect: externals.size() == 0}`, scenario.Skipped, 0, "--inventory"},
		{`{expect: externals.size() == 9, optional: true}`, scenario.Reproduced, 0, ""},
		{`{if: "false", expect: "false"}, {save: {a: "1"}}, {expect: saved.a == 1}`, scenario.Reproduced, 0, ""},
		{`{repeat: 9, until: "!ns.gone()", steps: [{wait: "false", atMost: 1500ms}]}`, scenario.Reproduced, 3, ""},
		{`{delete: "outside('v1', 'Namespace', '', 'kube-system')"}`, scenario.Error, 0, "did not make Namespace kube-system"},
		{`{patch: "{'kind': 'Node', 'metadata': {'name': 'a'}}", with: {a: b}}`, scenario.Error, 0, "must be an object"},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := offline(t, c.steps)
			verdict, reason := judge(r.perform(t.Context(), scenario.Signature, r.scenario.Signature))
			if verdict != c.verdict || int(r.history.Seconds()) != c.seconds || !strings.Contains(reason, c.reason) {
				t.Errorf("%s is %s after %.1f s: %s", c.steps, verdict, r.history.Seconds(), reason)
			}
		})
	}
}

func TestAnInterceptStrikesTheWritesThatItNames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &Run{strike: &strike{Intercept: scenario.Intercept{Resource: "things/status", Nth: 2, For: 1500 * time.Millisecond, Refuse: 500}}}
		got := ""
		for range 5 {
			for _, resource := range []string{"things", "things/status"} {
				got += map[bool]string{true: ".", false: "x"}[r.faultFor(proxy.Write{Verb: "update", Resource: resource}) == nil]
			}
			time.Sleep(time.Second)
		}
		if got != "...x.x...." || r.struck() != 2 {
			t.Errorf("it struck %s", got)
		}
	})
}

func TestOneKillServesEachRunThatWaitsForIt(t *testing.T) {
	kills := 0
	b := &Barrier{kill: func() { kills++ }, playing: 3, killed: make(chan struct{})}
	first, second := b.arrive(), b.arrive()
	if kills != 0 {
		t.Fatal("it killed the provider under a run that was still playing")
	}
	b.leave()
	<-first
	<-second
	b.leave()
	if <-b.arrive(); kills != 2 {
		t.Errorf("it killed the provider %d times", kills)
	}
}
