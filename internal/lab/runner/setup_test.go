package runner

import (
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/check"
)

// A check writes these flags into each finding's file, which would otherwise be skipped.
func TestAFileMaySetEachFlagOfACheck(t *testing.T) {
	for _, arg := range check.ProviderArgs(time.Second, true) {
		if !isHarmless(arg) {
			t.Errorf("a file may not set %s", arg)
		}
	}
}
