//go:build real

package real

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

const leftLine = "left in the cloud"

// leftovers returns the list that a check or a survey has printed.
func leftovers(output string) []string {
	_, list, _ := strings.Cut(output, leftLine)
	list, _, _ = strings.Cut(list, "\n\n")
	return strings.Split(list, "\n  - ")[1:]
}

// wantAllListed fails unless the cloud holds something, and the list of leftovers names all that it holds.
func wantAllListed(t *testing.T, cloud *rig.Cloud, output string) {
	t.Helper()
	left := leftovers(output)
	things := cloud.Things()
	for id, name := range things {
		if !slices.ContainsFunc(left, func(line string) bool { return strings.Contains(line, name) }) {
			t.Errorf("the thing %s, named %s, is not listed", id, name)
		}
	}
	if t.Logf("the cloud holds %d, and %d are listed", len(things), len(left)); t.Failed() || len(things) == 0 {
		t.Fatal(output)
	}
}

// A kill just after a create loses the ID. The provider stops at create-pending, which passes, and then lets the
// resource go.
func TestWhatACrashLeaksIsListedWithNoInventory(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	cloud := rig.StartCloud(t)
	_, out := checked(t, onCloud(t), "provider-http.yaml", map[string]judge.Verdict{plan.Crash: judge.Pass})
	wantAllListed(t, cloud, out.Stderr)
	if listed, held := len(leftovers(out.Stderr)), len(cloud.Things()); listed != held {
		t.Errorf("%d are listed, and the cloud holds %d:\n%s", listed, held, out.Stderr)
	}
}

func TestCtrlCDeletesUntilASecondOne(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	cloud := rig.StartCloud(t)
	for _, signals := range []int{1, 2} {
		release := cloud.HoldDeletes()
		p, log := rig.StartRepro(t, nil, slices.Concat(
			[]string{"check", "--only=lifecycle", rig.Root() + "/examples/check/provider-http.yaml"},
			rig.RealFlags(t, "provider-http"))...)
		rig.Eventually(t, "three things", func() bool { return len(cloud.Things()) == 3 })
		rig.Must(t, syscall.Kill(p.PID(), syscall.SIGINT))
		rig.Eventually(t, "the progress", func() bool { return strings.Contains(rig.Read(t, log), "Deleting 3 resources") })
		if signals == 1 {
			release()
		} else {
			rig.Must(t, syscall.Kill(p.PID(), syscall.SIGINT))
		}
		if status := p.ExitCode(); status != 2 {
			t.Fatalf("status %d:\n%s", status, rig.Read(t, log))
		}
		if signals == 2 {
			wantAllListed(t, cloud, rig.Read(t, log))
		} else if len(cloud.Things()) > 0 || strings.Contains(rig.Read(t, log), leftLine) {
			t.Fatalf("the cloud holds %v, after:\n%s", cloud.Things(), rig.Read(t, log))
		}
		release()
	}
}

// The config names the cloud, and the resource spells the same server otherwise, so its calls miss the proxy.
func TestSlowACreateThatMissesTheProxyStopsTheCommand(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	cloud := rig.StartCloud(t)
	file := rig.Write(t, "request.yaml",
		example(t, "provider-http.yaml", 1, "{name: default}", "{name: default, annotations: {a: '"+rig.CloudAddress+"'}}")+
			"---\n"+example(t, "provider-http.yaml", 2, "127.0.0.1", "localhost"))
	for _, command := range []string{"check", "survey"} {
		out := rig.Repro(t, append([]string{command, file, "--real-cloud"}, onCloud(t)...)...)
		if out.Want(2, "no change came through the proxy"); len(cloud.Things()) > 0 {
			t.Errorf("%s has left %v", command, cloud.Things())
		}
	}
}
