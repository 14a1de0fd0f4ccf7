//go:build real

package real

import (
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/survey"
	"github.com/provider-repro/provider-repro/internal/text"
	"github.com/provider-repro/provider-repro/test/rig"
)

func onCloud(t *testing.T) []string {
	t.Helper()
	return append(rig.RealFlags(t, "provider-http"), "--cloud", rig.CloudAddress)
}

func TestSlowTheCloudsProxyFindsADuplicateWithNoInventory(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	cloud := rig.StartCloud(t)
	// This is the command of the README and of docs/cloud.md, with more checks.
	if command := rig.FirstCommand(t, "docs/cloud.md"); !slices.Contains(rig.Blocks(t, "README.md"), command+"\n") {
		t.Errorf("the README lacks %s", command)
	}
	out := rig.Follow(t, rig.FirstCommand(t, "docs/cloud.md",
		"--provider ~/src/provider-http", text.Shell(rig.RealFlags(t, "provider-http")...))+
		" --only lifecycle --only settles --only import --json --replays "+t.TempDir()).Want(1)
	for name, want := range map[string]judge.Verdict{
		plan.Lifecycle: judge.Pass, plan.Settles: judge.Pass, plan.CloudErrors: judge.Fail, plan.Import: judge.Fail,
	} {
		if got := out.Checks()[name].Verdict; got != want {
			t.Fatalf("%s is %q, want %s:\n%s", name, got, want, out.Stderr)
		}
	}
	out.Finding("import-not-imported", "with Observe alone")
	f := out.Finding("cloud-errors-duplicate", "POST /things", "its reply lost; the cloud said 200 OK, with the ID")
	h, err := history.Load(f.History)
	rig.Must(t, err)
	if name := h.Unique[1]; cloud.Holds(name) == 0 { // The clean-up has deleted the one that the provider knew.
		t.Errorf("the cloud has no thing %s left over", name)
	}
	wantAllListed(t, cloud, out.Stderr)
	rig.Repro(t, append([]string{"run", f.Replay, "--writes"}, onCloud(t)...)...).Want(0, `call: "POST /things"`)
	rig.Repro(t, append([]string{"run", f.Replay}, rig.RealFlags(t, "provider-http")...)...).Want(2, "add --cloud")
}

func TestASurveyOfProviderHTTPShowsItsUpdateLoop(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	rig.StartCloud(t)
	// The examples name a server that is really elsewhere, and the cloud drops the dot at the end of a name.
	request := func(name, thing string) string {
		return "---\n" + example(t, "provider-http.yaml", 2,
			"name: r,", "name: "+name+",", "${Rand.RFC1123Subdomain}", thing, rig.CloudAddress, "https://api.example.org")
	}
	file := rig.Write(t, "requests.yaml", example(t, "provider-http.yaml", 1)+request("good", "a")+request("loops", "b."))
	out := rig.Repro(t,
		append([]string{"survey", file, "--json", "--cloud", "https://api.example.org=" + rig.CloudAddress},
			rig.RealFlags(t, "provider-http")...)...).Want(1, "PUT /things/* sends name")
	want := []string{"good pass pass pass skipped fail pass", "loops pass pass fail skipped fail pass"}
	if !slices.Equal(out.Verdicts(), want) {
		t.Errorf("got %q:\n%s", out.Verdicts(), out.Stderr)
	}
}

func TestSlowASurveyOfProviderKubernetes(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	args := append([]string{"survey", rig.RealExamples(t, "provider-kubernetes"), "--json"},
		rig.RealFlags(t, "provider-kubernetes")...)
	rig.Repro(t, args...).Want(2, "differ", "--config")
	out := rig.Repro(t, append(args, "--config", rig.Root()+"/examples/check/provider-kubernetes-configs.yaml")...)
	ready := slices.DeleteFunc(out.Rows(),
		func(r survey.Row) bool { return r.Results[plan.Ready].Verdict != judge.Pass })
	if len(out.Rows()) < 30 || len(ready) < 20 || strings.Contains(out.Stdout, "could not go on") {
		t.Errorf("%d of %d are Ready:\n%s", len(ready), len(out.Rows()), out.Stderr)
	}
}
