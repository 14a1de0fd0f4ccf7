package runner

import "github.com/provider-repro/provider-repro/internal/lab/scenario"

// The exit statuses of `repro run`.
const (
	AsExpected    = 0
	NotAsExpected = 1
	NoAnswer      = 2
)

// Status returns the worst status of some runs. Skipped ones count only if there
// are no others.
func Status(results []scenario.Result, expect scenario.Verdict) int {
	worst := -1
	for _, r := range results {
		switch r.Verdict {
		case scenario.Skipped:
		case scenario.Error:
			worst = NoAnswer
		case expect:
			worst = max(worst, AsExpected)
		default:
			worst = max(worst, NotAsExpected)
		}
	}
	if worst < 0 {
		return NoAnswer
	}
	return worst
}
