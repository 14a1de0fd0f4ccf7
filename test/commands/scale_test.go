package commands

import (
	"fmt"
	"os"
	"path/filepath"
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

// The script makes the only config. Its fault shows that it is used, and the time limit ends the wait for that.
func TestSlowASetUpScriptMakesTheConfigAndATimeLimitEndsTheSurvey(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	// kubectl takes a file that starts with a brace for JSON.
	config := "---\n" + rig.Read(t, ourConfig(t, "faults: {create: {delay: 10m}}"))
	script := "${KUBECTL} create -f " + rig.Write(t, "config.yaml", config)
	out := rig.Shell(t, "repro survey --json --time-limit=90s --setup='"+script+"' "+
		rig.Write(t, "r.yaml", ours("parent", "", "")+ours("child", "", "parentRef: {name: parent}")))
	out.Want(2, "The time limit of 1m30s has passed")
	const rest = " pass unknown unknown unknown unknown unknown"
	want := []string{"parent" + rest, "child" + rest}
	if !slices.Equal(out.Verdicts(), want) || strings.Contains(out.Stderr, "repro: ") {
		t.Errorf("got %q:\n%s", out.Verdicts(), out.Stderr)
	}
}

func TestSlowFourShardsThatPlayGiveTheResultsOfOneSurvey(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	dir := t.TempDir()
	for name, content := range map[string]string{
		"child.yaml":  ours("child", "", "parentRef: {name: parent}"),
		"parent.yaml": ours("parent", retag, "tags: {a: old}"),
		"bad.yaml":    ours("misspelt", "", "tagz: {}") + ours("beside", "", ""),
		"one.yaml":    ours("one", "", ""),
		"two.yaml":    ours("two", retag, "tags: {a: old}"),
	} {
		rig.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	survey := []string{"survey", dir, "--json", "--config", ourConfig(t, "")}
	whole := rig.Repro(t, survey...).Want(1)
	merge := []string{"survey", "--json", "--merge"}
	for i := range 4 {
		shard := rig.Repro(t, append(survey, fmt.Sprintf("--shard=%d/4", i+1))...)
		if !strings.Contains(strings.Join(shard.Verdicts(), "\n"), " pass pass pass") {
			t.Errorf("shard %d has played nothing:\n%s", i+1, shard.Stderr)
		}
		merge = append(merge, rig.Write(t, "shard.json", shard.Stdout))
	}
	merged := rig.Repro(t, merge...).Want(1)
	if len(whole.Rows()) != 6 || !slices.Equal(merged.Verdicts(), whole.Verdicts()) {
		t.Errorf("the shards give %q, and one survey gives %q", merged.Verdicts(), whole.Verdicts())
	}
}
