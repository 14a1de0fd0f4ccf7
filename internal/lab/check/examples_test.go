package check

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func read(t *testing.T, manifests string) (*Examples, error) {
	t.Helper()
	crds, err := plane.ReadCRDs(os.DirFS("../../../package/crds"))
	path := filepath.Join(t.TempDir(), "examples.yaml")
	if err != nil || os.WriteFile(path, []byte(manifests), 0o600) != nil {
		t.Fatal(err)
	}
	return ReadExamples([]string{filepath.Dir(path)}, crds)
}

const examples = `
{apiVersion: repro.m.crossplane.io/v1beta1, kind: ProviderConfig, metadata: {name: same}, spec: {credentials: {secretRef: {name: same, namespace: crossplane-system}}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: same, namespace: crossplane-system}}
---
{apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, metadata: {name: same, annotations: {uptest.upbound.io/update-parameter: '{"tags":{"a":"${b}"}}'}},
  spec: {providerConfigRef: {kind: ProviderConfig, name: same}, writeConnectionSecretToRef: {name: out}, forProvider: {name: same, tags: {a: "{{same:crossplane-system:k}}"}}}}
---
{apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, metadata: {name: child}, spec: {forProvider: {
  parentRef: {name: same}, otherRef: {name: outside}, payloadSecretRef: {name: out}, parentSelector: {matchLabels: {a: b}}, manifest: {metadata: {name: same, namespace: default}}}}}
`

func TestCopiesReferToEachOtherAndToNothingElse(t *testing.T) {
	e, err := read(t, examples)
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for _, o := range e.objects {
		got += strings.ReplaceAll(fmt.Sprintln(o.Object), run, "RUN")
	}
	for _, want := range []string{
		"kind:Namespace metadata:map[name:RUN]", "secretRef:map[name:same-RUN namespace:crossplane-system]", "providerConfigRef:map[kind:ProviderConfig name:same-RUN]",
		"writeConnectionSecretToRef:map[name:out-RUN]", "payloadSecretRef:map[name:out-RUN]", "parentRef:map[name:same-RUN]", "{{same-RUN:crossplane-system:k}}",
		"matchLabels:map[a:b repro.crossplane.io/run:RUN]", "otherRef:map[name:outside]", "forProvider:map[name:same ", "map[name:same namespace:default]",
		"providerConfigRef:map[kind:ClusterProviderConfig name:default]",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in %s", want, got)
		}
	}
}

func TestEachPlanAndEachReplayIsAScenario(t *testing.T) {
	e, err := read(t, examples)
	if err != nil {
		t.Fatal(err)
	}
	w := planner{e, &model{
		took: map[phase]time.Duration{create: time.Second}, externals: 2, writes: []fault{{update, scenario.Intercept{Verb: "update", Resource: "resources", Nth: 2}}},
		fields: map[string]map[string]string{selector(e.resources()[0]): {"spec.a": `it's "quoted"`}}, secrets: map[string][]string{"out-" + run: {quote("k")}},
	}}
	causes := map[string]string{}
	for name, want := range map[string]int{Settles: 1, Policies: 3, NamespaceDeletion: 6, ConfigInUse: 6, Crash: 2, APIErrors: 5, StaleCache: 1} {
		plans, _ := w.plans(name)
		if len(plans) != want {
			t.Errorf("%s has %d plans, want %d", name, len(plans), want)
		}
		for _, p := range plans {
			s, err := p.search(nil)
			for i := 0; i < len(p.steps) && err == nil; i++ {
				if p.steps[i].symptom.summary != "" {
					suspect := &trial{plan: p, probe: i}
					_, err = suspect.replay(nil)
					if other, taken := causes[suspect.replayName()]; taken && other != suspect.cause() {
						t.Errorf("the replays of %s and %s have one name", other, suspect.cause())
					}
					causes[suspect.replayName()] = suspect.cause()
				}
			}
			if err != nil || s.HasFixedNames() || s.Restarts() != (name == Crash) {
				t.Errorf("when it %s: %v\n%s", p.does, err, s.Source)
			}
		}
	}
}

func TestBadExamplesAreRefused(t *testing.T) {
	for manifests, want := range map[string]string{
		"{apiVersion: v1, kind: Secret, metadata: {name: a}}": "no managed resource",
		"kind: Resource": "examples.yaml: line 1",
		strings.Replace(examples, `'{"tags":`, `'{"tags"{`, 1): "update-parameter",
	} {
		if _, err := read(t, manifests); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestStatus(t *testing.T) {
	failing := Result{Check: Crash, Verdict: Fail, Findings: []Finding{{Verdict: Pass, Known: "create-pending"}, {Verdict: Fail, Known: "duplicate-after-restart"}}}
	for _, c := range []struct {
		results []Result
		allow   string
		want    int
	}{
		{[]Result{{Verdict: Pass}, {Verdict: Unknown}}, "", 0}, {[]Result{{Verdict: Skipped}, {Verdict: Unknown}}, "", 2},
		{[]Result{failing}, "create-pending", 1}, {[]Result{failing}, "duplicate-after-restart", 0}, {[]Result{failing}, Crash, 0},
	} {
		if Allow(c.results, strings.Fields(c.allow)); Status(c.results) != c.want {
			t.Errorf("%+v: want status %d", c, c.want)
		}
	}
}
