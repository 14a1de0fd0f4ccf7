package history

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func TestTheTimelineHasOnlyNews(t *testing.T) {
	states, err := kube.Decode([]byte(`
{apiVersion: a.org/v1, kind: Thing, metadata: {name: x}}
---
{apiVersion: a.org/v1, kind: Thing, metadata: {name: x}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: a.org/v1, kind: Thing, metadata: {name: x, labels: {a: b}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: b.org/v1, kind: Thing, metadata: {name: x}}`))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	h := New("one", func(e Event) { got = append(got, e.Act+": "+e.Text) })
	as := &Cast{Lane: LaneResource, Name: "x", Lead: true}
	for _, o := range states[:3] {
		h.Observe(o, true, as)
	}
	h.Observe(states[3], true, nil)
	h.Begin("two")
	h.Observe(states[2], false, as)
	h.Begin("")
	h.Add(Said{"late"})
	if diff := cmp.Diff([]string{"one: x exists", "one: Ready=True", "two: x is gone"}, got); diff != "" {
		t.Error(diff)
	}
	if len(All[Changed](h)) != 4 || h.Now(kube.KeyOf(states[0])) != nil || h.Now(kube.KeyOf(states[3])) == nil {
		t.Error("want four changes, and only the namesake in the other API group left")
	}
}
