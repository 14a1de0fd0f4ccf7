package runner

import "github.com/provider-repro/provider-repro/internal/lab/history"

// The exit statuses of `repro run`.
const (
	AsExpected    = 0
	NotAsExpected = 1
	NoAnswer      = 2
)

// Status returns the worst status of some runs. Skipped ones count only if there
// are no others.
func Status(results []history.Result, expect history.Verdict) int {
	worst := -1
	for _, r := range results {
		switch r.Verdict {
		case history.Skipped:
		case history.Error:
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
