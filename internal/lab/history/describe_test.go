package history

import (
	"slices"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func TestTheTimelineHasOnlyNews(t *testing.T) {
	states, err := kube.Decode([]byte(`
{apiVersion: a.org/v1, kind: Thing, metadata: {name: x}}
---
{apiVersion: a.org/v1, kind: Thing, metadata: {name: x}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: a.org/v1, kind: Thing, metadata: {name: x, labels: {a: b}},
  status: {conditions: [{type: Ready, status: "True"}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	var before *kube.Object
	for _, after := range append(states, nil) {
		for _, e := range (Label{Lane: LaneResource, Name: "x", Main: true}).News(before, after) {
			got = append(got, e.Text)
		}
		before = after
	}
	if !slices.Equal(got, []string{"x exists", "Ready=True", "x is gone"}) {
		t.Errorf("got %q", got)
	}
}
