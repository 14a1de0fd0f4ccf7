package commands

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func TestADryRunAndAMergeStartNothing(t *testing.T) {
	t.Parallel()
	good := rig.Write(t, "good.yaml", ours("good", "", ""))
	bad := rig.Write(t, "bad.yaml", ours("bad", "", "tagz: {}"))
	startsNothing := func(args ...string) rig.Outcome {
		out := rig.Repro(t, args...)
		if strings.Contains(out.Stderr, "Starting etcd") {
			t.Errorf("%q started a control plane", args)
		}
		return out
	}
	startsNothing("survey", good, "--dry-run", "--strict").Want(0, "have no config", "would play 1 of 1 resource")
	whole := startsNothing("survey", good, bad, "--dry-run", "--json").Want(1, `line 6: unknown field`)
	var shards []string
	for i := range 3 {
		out := startsNothing("survey", good, bad, "--dry-run", "--json", fmt.Sprintf("--shard=%d/3", i+1))
		shards = append(shards, rig.Write(t, "shard.json", out.Stdout))
	}
	merge := slices.Concat([]string{"survey", "--json", "--merge"}, shards)
	if out := startsNothing(merge...).Want(1, "--resource="+bad); out.Stdout != whole.Stdout {
		t.Errorf("the shards give\n%s\nand one survey gives\n%s", out.Stdout, whole.Stdout)
	}
	earlier := rig.Write(t, "earlier.json", whole.Stdout)
	startsNothing(append(merge, "--expect", earlier)...).Want(0, "Nothing has got worse")
	startsNothing("survey", "--merge", shards[0]).Want(2, "shard 2/3 is missing")

	startsNothing("check", rig.Root()+"/examples/check/resource.yaml", "--dry-run").Want(0, "A check would play lifecycle")
	startsNothing("check", bad, "--dry-run", "--setup=false").Want(2, `unknown field "spec.forProvider.tagz"`)
	startsNothing("survey", good, "--time-limit=0").Want(2, "--time-limit must be")
}
