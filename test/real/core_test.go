//go:build real

package real

import (
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/test/rig"
)

func coreScenarios() (all []scenario.Scenario) {
	for _, s := range scenario.All() {
		if s.Needs.Crossplane && s.Name() != "paused-package" {
			all = append(all, s)
		}
	}
	return all
}

func withCore(t *testing.T) *rig.Rig {
	t.Helper()
	return rig.With(t, rig.Provider(), plane.Options{Core: runner.Core(filepath.Join(rig.Bin, "repro"))})
}

// unroutable returns a script that counts the packets which a process's network had no route for.
func unroutable(pid string) string {
	return `awk '$1 == "Ip:" && !at { for (i = 1; i <= NF; i++) if ($i == "OutNoRoutes") at = i; next } $1 == "Ip:" ` +
		`{ n += $at } $1 == "Ip6OutNoRoutes" { n += $2 } END { print "unroutable", n+0, "." }' /proc/` + pid + `/net/snmp*`
}

func TestCoreScenariosAndTheirControls(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	r := withCore(t)
	played := []string{"run", "--kubeconfig", r.Kubeconfig}
	cured := []string{"run", "--kubeconfig", r.Kubeconfig, "--expect=not-reproduced"}
	for _, s := range coreScenarios() {
		played, cured = append(played, s.Name()), append(cured, rig.Cured(t, s))
	}
	sideBySide(t, map[string]func(*testing.T){
		"played": func(t *testing.T) { noneSkipped(t, rig.Repro(t, append(played, "--json")...)) },
		"cured":  func(t *testing.T) { noneSkipped(t, rig.Repro(t, append(cured, "--json")...)) },
	})
	rig.Repro(t, "clean", "--kubeconfig", r.Kubeconfig).Want(0, "No run has left anything")

	r.Shell(t,
		"kubectl create -f - "+
			"<<<'{\"apiVersion\":\"pkg.crossplane.io/v1\",\"kind\":\"Function\","+
			"\"metadata\":{\"name\":\"f\"},\"spec\":{\"package\":\"registry.example.org/team/f:v1\"}}'").
		Want(1, "installs no package")
	core := strings.TrimSpace(
		rig.Shell(t, "pgrep -f 'confine --sockets="+filepath.Dir(r.Kubeconfig)+" [-]'").Want(0).Stdout)
	rig.Shell(t, `test "$(readlink /proc/self/ns/net)" != "$(readlink /proc/`+core+`/ns/net)"`).Want(0)
	// Nothing listens beyond loopback.
	rig.Shell(t, `! awk '$4 == "0A" && $2 !~ /^0100007F:/' /proc/net/tcp* | grep .`).Want(0)
	rig.Shell(t, unroutable(core)).Want(0, "unroutable 0 .")
	rig.Shell(t, unroutable("self")).Want(0, "unroutable 0 .")
	// This shows that the count can fail. The address is reserved for documentation, and this network has no way out.
	_, err := new(net.Dialer).DialContext(t.Context(), "tcp", "192.0.2.1:9")
	if err == nil || strings.Contains(rig.Shell(t, unroutable("self")).Stdout, " 0 ") {
		t.Error("an attempt to leave loopback is not counted")
	}
}

func noneSkipped(t *testing.T, out rig.Outcome) {
	t.Helper()
	for _, result := range out.Want(0).Results() {
		if result.Verdict == history.Skipped {
			t.Errorf("%s was skipped: %s", result.Scenario, result.Reason)
		}
	}
}

func TestExplainOnCore(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	r := withCore(t)
	cases := map[string]func(*testing.T){}
	// A case's clean-up removes its CRDs. explain reopens no namespace if a kind goes while it reads, so each waits.
	var explaining sync.WaitGroup
	for name, c := range map[string]struct {
		// about are the questions, and by hand is what a remedy leaves to the user.
		about  []string
		cause  cause.Cause
		byHand string
	}{
		"paused-claim": {about: []string{"databases.NAME.example.org/subject -n NAME", "NAME"}, cause: cause.Paused},
		"claim-hides-failing-delete": {
			[]string{"databases.NAME.example.org/subject -n NAME"}, cause.DeleteFailing,
			`kubectl patch providerconfig.repro.crossplane.io NAME --type=merge -p '{"spec":{"faults":null}}'`,
		},
		"composite-stuck-namespace": {about: []string{"NAME"}, cause: cause.UsageRefused},
		"usage-deadlock":            {about: []string{"apps.NAME.example.org/subject -n NAME"}, cause: cause.Deadlock},
		"usage-holds-namespace": {
			[]string{"NAME"}, cause.InUse, "kubectl -n NAME-platform delete resource.null.repro.m reports",
		},
	} {
		explaining.Add(1)
		cases[name] = func(t *testing.T) {
			hasExplained := sync.OnceFunc(explaining.Done)
			defer hasExplained()
			s, err := scenario.Find(name)
			rig.Must(t, err)
			named := strings.NewReplacer("NAME", name).Replace
			const externals = `kubectl -n crossplane-system get configmaps ` +
				`-l repro.crossplane.io/type,repro.crossplane.io/run=NAME -o name`
			result := play.Play(t.Context(), r.Cluster(t), s,
				play.Options{Values: scenario.Values{Run: name, Function: "function-repro"}, Hold: func([]string) {
					findings := r.Explained(t, named(c.about[0]), c.cause)
					for _, about := range c.about[1:] {
						findings = r.Explained(t, named(about), c.cause)
					}
					if r.Paste(t, findings); c.byHand != "" {
						r.Shell(t, named(externals)).Want(0, "null-resource")
						r.Shell(t, named(c.byHand)).Want(0)
					}
					rig.Eventually(t, "the cloud to be empty, and explain to find nothing", func() bool {
						return r.Shell(t, named(externals)).Stdout == "" &&
							rig.Repro(t, "explain", name, "--kubeconfig", r.Kubeconfig).Status != 1
					})
					hasExplained()
					explaining.Wait()
				}})
			if result.Verdict != history.Reproduced {
				t.Errorf("it is %s: %s", result.Verdict, result.Reason)
			}
		}
	}
	sideBySide(t, cases)
}

func TestAUsersOwnFunction(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	binary := rig.Write(t, "function", "#!/bin/sh\nexec "+filepath.Join(rig.Bin, "repro")+` function "$@"`)
	file := rig.Write(t, "mine.yaml",
		strings.ReplaceAll(rig.Repro(t, "show", "composite-stuck-namespace").Stdout, "${Function}", "function-mine"))
	rig.Repro(t, "run", file).Want(2, "skipped", "add --crossplane")
	rig.Repro(t, "run", file, "--crossplane").Want(2, "--function function-mine=PATH")
	rig.Repro(t, "run", file, "--crossplane", fmt.Sprint("--function=function-mine=", binary)).Want(0, "reproduced")
}

func TestThePlatformGuide(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	rig.FollowPage(t, "docs/platforms.md").Want(0, "QuotaExceeded", "reconcile-error")
}
