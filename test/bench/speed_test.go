package bench

import (
	"slices"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/text"
	"github.com/provider-repro/provider-repro/test/rig"
)

// These run one command on the last release, which `make bench` builds, and then on this checkout.

// bothRepros are in that order.
func bothRepros() []string { return []string{rig.Root() + "/bin/released/repro", "repro"} }

// ran returns how a command ended, and how long it took.
func ran(b *testing.B, command ...string) (out rig.Outcome, seconds float64) {
	b.Helper()
	seconds = timed(func() { out = rig.Shell(b, text.Shell(command...)) })
	return out, seconds
}

func failures(out rig.Outcome) (names []string) {
	for _, result := range out.Checks() {
		for _, f := range result.Findings {
			if f.Verdict == judge.Fail {
				names = append(names, f.Name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// compareChecks wants the release's findings, and those that it is known to overlook, in at most 0.6 of the time.
// It returns the release's time.
func compareChecks(b *testing.B, overlooked []string, args ...string) (releasedSeconds float64) {
	b.Helper()
	args = append([]string{"check", "--json", "--replays", b.TempDir()}, args...)
	released, releasedSeconds := ran(b, append(bothRepros()[:1:1], args...)...)
	today, seconds := ran(b, append(bothRepros()[1:], args...)...)
	report(b, "released-s", releasedSeconds)
	report(b, "s", seconds)
	atMost(b, "share", seconds/releasedSeconds, 0.6)
	want := slices.Sorted(slices.Values(append(failures(released), overlooked...)))
	if !slices.Equal(want, failures(today)) || len(failures(today)) == 0 {
		b.Errorf("the release finds %q, and this checkout %q", failures(released), failures(today))
	}
	return releasedSeconds
}

func BenchmarkSpeedOfProviderHTTP(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	rig.StartCloud(b)
	const example = "examples/check/provider-http.yaml"
	args := append(rig.RealFlags(b, "provider-http"), "--inventory", rig.CloudInventory, example)
	eight := slices.Clone(args)
	for _, name := range plan.UsualChecks[:8] {
		eight = append(eight, "--only", name)
	}
	// The release passes a stop at create-pending even if only a stale cache has caused it.
	releasedSeconds := compareChecks(b, []string{"stale-cache-not-ready"}, eight...)
	_, seconds := ran(b, append([]string{"repro", "check", "--replays", b.TempDir()}, args...)...)
	atMost(b, "whole-s", seconds, releasedSeconds)
}

func BenchmarkSpeedOfAVPC(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	example := rig.AWSExample(b, "ec2/vpc.yaml", 0)
	compareChecks(b, nil, append(rig.StartMoto(b), "--only=cloud-errors", rig.AWSConfig(), example)...)
}

func BenchmarkSpeedOfTheAWSSurvey(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	var seconds []float64
	var passes []map[string]int
	for i, name := range []string{"released", "today"} {
		b.Run(name, func(b *testing.B) { // Buckets are shared by all accounts, so each survey gets a new moto.
			examples := rig.RealExamples(b, "provider-aws")
			command := []string{bothRepros()[i], "survey", "--json", "--config", rig.AWSConfig(), examples}
			out, took := ran(b, append(command, rig.StartMoto(b)...)...)
			seconds = append(seconds, took)
			passes = append(passes, countVerdicts(out, judge.Pass))
			fails := countVerdicts(out, judge.Fail)
			b.Logf("%.0f s; passes %v; failures %v", took, passes[i], fails)
			if i > 0 {
				judged := float64(passes[i][plan.Update] + fails[plan.Update])
				atLeast(b, "updates-judged", judged/float64(passes[i][plan.Ready]), 0.5)
				atLeast(b, "ready", float64(passes[i][plan.Ready]), float64(passes[0][plan.Ready]))
				atMost(b, "share", took/seconds[0], 0.6)
			}
		})
	}
}

func countVerdicts(out rig.Outcome, verdict judge.Verdict) map[string]int {
	counts := map[string]int{}
	for _, row := range out.Rows() {
		for name, result := range row.Results {
			if result.Verdict == verdict {
				counts[name]++
			}
		}
	}
	return counts
}
