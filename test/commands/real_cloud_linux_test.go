package commands

import (
	"fmt"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/provider-repro/provider-repro/test/rig"
)

// terminalWith returns the path of a terminal on which a line has been typed.
func terminalWith(t *testing.T, line string) string {
	t.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	rig.Must(t, err)
	t.Cleanup(func() { _ = keyboard.Close() })
	rig.Must(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(keyboard.Fd()), unix.TIOCGPTN)
	rig.Must(t, err)
	_, err = fmt.Fprintln(keyboard, line)
	rig.Must(t, err)
	return fmt.Sprint("/dev/pts/", number)
}

func TestRealCloudAsksOnATerminal(t *testing.T) {
	t.Parallel()
	// With no binaries, a command that goes on ends before it has started anything.
	const wentOn = "no usable etcd"
	for command, plan := range map[string]string{
		"up":                            "whatever you apply",
		"run quota-exceeded":            "the objects of 1 scenario",
		"check examples/check/id.yaml":  "copies of ID",
		"survey examples/check/id.yaml": "up to 1 external resource",
	} {
		line := "repro " + command + " --real-cloud --bin-dir " + t.TempDir() + " <"
		rig.Shell(t, line+terminalWith(t, "")).Want(2, plan, "Go on?", "nothing was made")
		rig.Shell(t, line+terminalWith(t, "y")).Want(2, plan, "Go on?", wentOn)
		rig.Shell(t, line+os.DevNull).Want(2, plan, wentOn)
	}
}
