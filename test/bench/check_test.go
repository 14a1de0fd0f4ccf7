package bench

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/text"
	"github.com/provider-repro/provider-repro/test/rig"
)

// A wholeCheck is one `repro check`. Search is the seconds until its replays start.
type wholeCheck struct {
	plans          int
	search, total  float64
	verdicts       map[string]judge.Verdict
	replays, found []string
}

func checkOnce(b *testing.B, example string, flags ...string) (c wholeCheck) {
	b.Helper()
	command := text.Shell(
		append([]string{"repro", "check", "--json", "--replays", b.TempDir(), "examples/check/" + example}, flags...)...)
	var out rig.Outcome
	c.total = timed(func() {
		out = rig.Shell(b, `{ `+command+` 2>&1 >&3 | while read -r line; do echo "$SECONDS $line"; done >&2; } 3>&1`).
			Want(1, "Replaying")
	})
	c.search, _ = strconv.ParseFloat(regexp.MustCompile(`(?m)^(\d+) Replaying`).FindStringSubmatch(out.Stderr)[1], 64)
	c.verdicts = map[string]judge.Verdict{}
	for name, result := range out.Checks() {
		c.plans, c.verdicts[name] = c.plans+result.Plans, result.Verdict
		for _, f := range result.Findings {
			c.replays, c.found = append(c.replays, f.Replay), append(c.found, fmt.Sprint(name, ": ", f.Summary))
		}
	}
	slices.Sort(c.found)
	b.Logf("%d plans in %.0f s, %.0f s in all: %v %q", c.plans, c.search, c.total, c.verdicts, c.found)
	return c
}

func (c wholeCheck) within(b *testing.B, seconds float64, flags ...string) {
	b.Helper()
	atLeast(b, "plans", float64(c.plans), 50)
	atMost(b, "search-s", c.search, seconds)
	atMost(b, "replays-s", c.total-c.search, 180)
	results := rig.Repro(b, slices.Concat([]string{"run", "--json", "--runs=5"}, flags, c.replays)...).Want(0).Results()
	atLeast(b, "reproduced", float64(len(results)), float64(5*len(c.replays)))
}

// Five times, the last with a spinning thread for each core.
func BenchmarkCheckOurs(b *testing.B) {
	first := checkOnce(b, "resource.yaml")
	first.within(b, 120)
	for i := range 4 {
		if i == 3 {
			keepBusy(b)
		}
		if diff := cmp.Diff(first.verdicts, checkOnce(b, "resource.yaml").verdicts); diff != "" {
			b.Errorf("check %d differs from the first:\n%s", i+2, diff)
		}
	}
}

func BenchmarkCheckProviderHTTP(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	rig.StartCloud(b)
	flags := append(rig.RealFlags(b, "provider-http"), "--inventory", rig.CloudInventory)
	checkOnce(b, "provider-http.yaml", flags...).within(b, 300, flags...)
}
