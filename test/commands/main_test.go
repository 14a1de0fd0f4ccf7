// Package commands tests the commands of repro as a user runs them. Most start a control
// plane of their own, so they have a target of their own: see `make test-commands`.
package commands

import (
	"flag"
	"os"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

var seed = flag.Uint64("seed", 1, "The seed of the property tests.")

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

const refused = "because it is being terminated"
