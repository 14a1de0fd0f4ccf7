//go:build long

// Package long has the tests that are slow, and whose subjects seldom change: patched copies
// of upstream, Prometheus, the release, and each example with kubectl. See `make test-long`.
package long

import (
	"os"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
