package cause

import (
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/message"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// An entry must read as whole sentences, even for an object of which nothing else is known.
func TestEachEntryCanBeFilledIn(t *testing.T) {
	d := New(graph.New(graph.Snapshot{}), 0)
	bare := Hold{Node: &graph.Node{Object: kube.Named(kube.ConfigMap, "a", "b")}}
	facts := d.facts(bare)
	for _, e := range message.Entries() {
		for _, name := range e.Look {
			if looks[name] == nil {
				t.Fatalf("%s looks at %q, which is not known", e.ID, name)
			}
			bare.Known = &message.Match{Entry: e, Values: facts}
			if seen := looks[name](d, bare); seen.cure != "" {
				t.Errorf("with nothing to look at, %s has the cure %q", name, seen.cure)
			}
		}
		for _, placeholder := range message.Placeholder.FindAllStringSubmatch(e.Means+e.Cure+e.Edit, -1) {
			lacks := func(pattern string) bool { return !strings.Contains(pattern, "<"+placeholder[1]+">") }
			always := !slices.ContainsFunc(e.Match, lacks) || len(e.And) > 0 && !slices.ContainsFunc(e.And, lacks)
			if !always && facts[placeholder[1]] == "" && !strings.Contains(placeholder[0], "|") {
				t.Errorf("%s has %s, which can be empty", e.ID, placeholder[0])
			}
		}
	}
}
