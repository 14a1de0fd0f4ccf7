package play

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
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
	p := newPlayer(t.Context(), &Cluster{}, s, Options{Patience: time.Minute})
	p.watcher.foreign.Store(true)
	for at, exists := range map[time.Duration]bool{2: true, 4: false, 5: true} {
		time.AfterFunc(at*time.Second, func() {
			p.watcher.observe(kube.Named(kube.Namespace, "", "own"), exists, history.Label{})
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
		{`{rule: leak}`, history.Error, 0, "needs a checkpoint"},
		{`{delete: "outside('v1', 'Namespace', '', 'kube-system')"}`, history.Error, 0, "did not make Namespace kube-system"},
		{`{patch: "{'kind': 'Node', 'metadata': {'name': 'a'}}", with: {a: b}}`, history.Error, 0, "must be an object"},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := offline(t, c.steps)
			verdict, reason := verdictOf(r.perform(t.Context(), scenario.Signature, r.scenario.Signature))
			if verdict != c.verdict || int(r.watcher.seconds()) != c.seconds || !strings.Contains(reason, c.reason) {
				t.Errorf("%s is %s after %.1f s: %s", c.steps, verdict, r.watcher.seconds(), reason)
			}
		})
	}
}

func TestAnInterceptTakesTheWritesThatItNames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		i := offline(t, "{say: a}").interceptor
		i.attach(&proxy.Proxy{})
		i.set(
			scenario.Intercept{
				Group: "a.org", Resource: "things/status", Nth: 2, For: 1500 * time.Millisecond, Refuse: 500,
			}, false)
		got := ""
		for range 6 {
			for _, w := range []proxy.Write{
				{Group: "a.org", Resource: "things"}, {Group: "a.org", Resource: "things/status"},
				{Group: "b.org", Resource: "things/status"},
			} {
				fault, _ := i.saw(w)
				got += map[bool]string{true: ".", false: "x"}[fault == nil]
			}
			time.Sleep(time.Second)
		}
		if got != "....x..x.........." || i.hits() != 2 {
			t.Errorf("it took %s", got)
		}
	})
}

func TestAnInterceptTellsApartKindsWithOneName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		i := offline(t, "{say: a}").interceptor
		i.attach(&proxy.Proxy{})
		subnet := schema.GroupVersionKind{Group: "a.org", Version: "v1", Kind: "Subnet"}
		i.watcher.cluster.kinds = map[schema.GroupVersionKind]kind{
			subnet: {GroupVersionKind: subnet, resource: subnet.GroupVersion().WithResource("subnets"), primary: true},
		}
		step := scenario.Intercept{Kind: "Subnet", Object: "x", Refuse: 500}
		for name, write := range map[string]func(kind string) proxy.Write{
			"a status": func(kind string) proxy.Write {
				return proxy.Write{Group: "a.org", Resource: strings.ToLower(kind) + "s/status", Target: proxy.Target{Name: "x"}}
			},
			"a usage": func(kind string) proxy.Write {
				return proxy.Write{Resource: "usages", Target: proxy.Target{Name: "uid", Owner: "x", OwnerKind: kind}}
			},
		} {
			i.set(step, false)
			other, _ := i.saw(write("VPC"))
			own, ended := i.saw(write("Subnet"))
			ended(500)
			writes := i.watcher.sofar().Writes
			if last := writes[len(writes)-1]; other != nil || own == nil || last.Nth != 1 {
				t.Errorf("%s: the VPC met %v, and the Subnet %v in %+v", name, other, own, last)
			}
		}
		i.set(step, true)
		other := i.sawCall(&history.Call{Name: "Tag", Moment: history.Moment{Object: kube.Key{Kind: "VPC", Name: "x"}}})
		own := i.sawCall(&history.Call{Name: "Tag", Moment: history.Moment{Object: kube.Key{Kind: "Subnet", Name: "x"}}})
		if other != nil || own == nil {
			t.Errorf("a call: the VPC met %v, and the Subnet %v", other, own)
		}
	})
}
