//go:build long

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

// The script makes the only config. Its fault shows that it is used, and the time limit ends the wait for that.
func TestLongASetUpScriptMakesTheConfigAndATimeLimitEndsTheSurvey(t *testing.T) {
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

func TestLongFourShardsThatPlayGiveTheResultsOfOneSurvey(t *testing.T) {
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
