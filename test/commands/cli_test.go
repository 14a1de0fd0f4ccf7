package commands

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/process"
	"github.com/provider-repro/provider-repro/test/rig"
)

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	rig.Must(t, os.WriteFile(path, []byte(content), 0o700))
	return path
}

func TestBadInputNamesItsCause(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	garbage := write(t, dir, "garbage", "clusters: [")
	for args, words := range map[string][]string{
		"run stuck-namespce":                          {"did you mean stuck-namespace?"},
		"run":                                         {"repro list"},
		"run --all stuck-namespace":                   {"not both"},
		"run --all --expect=error":                    {"reproduced,not-reproduced"},
		"run --all --runs=0":                          {"--runs"},
		"run --all --runs=1e9":                        {"--runs", "from 1 to 1000"},
		"run --all --resources=1e9":                   {"--resources", "to 5000"},
		"run --all --filler-crds=1e9":                 {"--filler-crds", "to 2000"},
		"run absent.yaml":                             {"absent.yaml", "no such file"},
		"run " + garbage:                              {garbage, "line 1"},
		"run --all --provider=absent":                 {"--provider", "no such file"},
		"run --all --provider=" + dir:                 {"without cmd/provider"},
		"run --all --provider=" + garbage:             {"needs --crds"},
		"up --provider=" + garbage + " --crds=" + dir: {"cannot read the CRDs"},
		"check":               {"manifest"},
		"check " + garbage:    {garbage, "line 1"},
		"check a --only=crsh": {"did you mean crash?"},
		"check a --replays=" + garbage + "/below":                {"--replays", "not a directory"},
		"check a --replays=/proc/replays":                        {"cannot write to the folder in --replays"},
		"run --all --use-config=prod":                            {"--use-config needs --kubeconfig"},
		"check a --allow=nonsense":                               {"--allow"},
		"up --function=a=b":                                      {"needs --crossplane"},
		"up --crossplane --function=a":                           {"NAME=PATH"},
		"up --crossplane --function=a=absent":                    {"absent"},
		"run usage-missing --baseline=v2.5.0":                    {"needs one --runtime"},
		"run usage-missing --baseline=v2.2.0 --runtime=v2.5.0":   {"too old", "--provider"},
		"up quota-exceeded api-outage":                           {"one too many"},
		"run quota-exceeded --resources=5":                       {"--resources"},
		"run --all --context=a":                                  {"--context needs --kubeconfig"},
		"run --all --kubeconfig=":                                {"--kubeconfig is empty"},
		"run --all --kubeconfig=absent":                          {"cannot read the kubeconfig", "absent"},
		"run --all --kubeconfig=" + garbage:                      {"cannot read the kubeconfig", garbage},
		"run --all --kubeconfig=" + garbage + " --runtime=2.5.0": {"--kubeconfig plays against the one installed"},
		"run --all --runtime=2.5":                                {"neither a folder nor a full version"},
		"run --all --runtime=" + dir:                             {"not the root of a Go module"},
		"run --all --upjet=" + rig.Root():                        {"not github.com/crossplane/upjet/v2"},
		"run --all --replace=x":                                  {"MODULE=DIR"},
		"run --all --report=r.pdf":                               {".md or .html"},
		"run --all --junit=absent/j.xml":                         {"cannot write", "absent/j.xml"},
		"run quota-exceeded --bin-dir=" + dir:                    {dir, "etcd"},
		"clean":                                                  {"--kubeconfig"},
		"explain Not_A_Name":                                     {"cannot be a namespace's name"},
		"explain a --kubeconfig=" + garbage:                      {"cannot read the kubeconfig"},
	} {
		rig.Repro(t, strings.Fields(args)...).Want(2, words...)
	}
	for _, flag := range []string{"--runtme", "--runs", "--expect"} {
		rig.Repro(t, "run", "usage-missing", flag, "abc", "--bisect").Want(128, flag)
	}
	rig.Repro(t, "run", "nonsense", "--bisect").Want(128, "no scenario")
	rig.Repro(t, "run", "quota-exceeded", "--bisect", "--bin-dir", dir).Want(125, "etcd")
	rig.Repro(t, "list").Want(0, "stuck-namespace", "crossplane-runtime#1150")
	if found := rig.Repro(t, "list", "723").Want(0, "delete-creates-replacement").Stdout; strings.Count(found, "\n") != 1 {
		t.Errorf("a search for 723 finds:\n%s", found)
	}
	rig.Repro(t, "list", "nonsense").Want(1, "No scenario")
	rig.Repro(t, "--completion-bash", "run", "stuck").Want(0, "stuck-namespace")
	rig.Shell(t, "repro --version; provider --version").Want(0, "repro ",
		"provider ", "crossplane-runtime "+relink.Pinned(relink.Runtime)+", upjet v2.")
}

// binDir returns a folder with the control plane's binaries.
func binDir(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager"} {
		path, err := plane.Binary(t.Context(), name, plane.Options{})
		rig.Must(t, err)
		rig.Must(t, os.Symlink(path, filepath.Join(dir, name)))
	}
	return dir
}

// processes returns the command lines that name a folder, or run from it.
func processes(t *testing.T, dir string) (found []string) {
	t.Helper()
	out, err := process.Output(t.Context(), "", nil, "ps", "axeww", "-o", "command")
	rig.Must(t, err)
	for line := range strings.Lines(out) {
		if strings.Contains(line, filepath.Join(dir, "runs")) {
			found = append(found, line)
		}
	}
	return found
}

func runFolders(t *testing.T, cache string) int {
	t.Helper()
	folders, err := filepath.Glob(filepath.Join(cache, "runs", "[0-9]*"))
	rig.Must(t, err)
	return len(folders)
}

func TestNothingOutlivesRepro(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	cache := t.TempDir()
	env := []string{"REPRO_CACHE=" + cache, "REPRO_BIN_DIR=" + binDir(t)}
	start := func() *rig.Process {
		p, _, _ := rig.Up(t, env, "--", "--max-reconcile-rate=10")
		if running := processes(t, cache); len(running) != 4 || runFolders(t, cache) != 1 {
			t.Fatalf("want 4 processes and 1 folder, got %d folders and %q", runFolders(t, cache), running)
		}
		return p
	}
	if p := start(); runtime.GOOS == "linux" {
		p.Kill()
	} else {
		p.Terminate(time.Minute)
	}
	rig.Eventually(t, "the processes to end", func() bool { return len(processes(t, cache)) == 0 })

	p := start() // It has removed the folder of the one that was killed.
	rig.Must(t, syscall.Kill(p.PID(), syscall.SIGINT))
	if status := p.ExitCode(); status != 0 || len(processes(t, cache)) > 0 || runFolders(t, cache) > 0 {
		t.Errorf("after Ctrl-C: status %d, %d folders, and %q", status, runFolders(t, cache), processes(t, cache))
	}
}

func TestAPartThatDoesNotStartIsNamed(t *testing.T) {
	t.Parallel()
	cache, bin := t.TempDir(), binDir(t)
	rig.Must(t, os.Remove(filepath.Join(bin, "kube-apiserver")))
	write(t, bin, "kube-apiserver", "#!/bin/sh\necho out of cheese >&2\nexit 3\n")
	rig.ReproWith(t, []string{"REPRO_CACHE=" + cache}, "run", "stuck-namespace", "--bin-dir", bin).
		Want(2, "kube-apiserver did not start", "out of cheese")
	if len(processes(t, cache)) > 0 || runFolders(t, cache) > 0 {
		t.Errorf("it left %d folders, and %q", runFolders(t, cache), processes(t, cache))
	}
}

// With no provider beside the test binary, this one is built from the source inside it.
func TestAnErrorKeepsTheLogs(t *testing.T) {
	_, err := relink.Provider(t.Context(), nil, func(string) {})
	rig.Must(t, err)
	t.Parallel()
	rig.TakeTurn(t)
	s := rig.Edited(t, "stuck-namespace", "track: Unfixed", "track: Nonsense")
	var said []string
	job := runner.Job{
		Scenarios: []scenario.Scenario{s}, Runs: 2,
		OnEvent: func(string, history.Event) {}, OnResult: func(history.Result) {},
	}
	out := &report.Output{Secrets: &secret.Values{}}
	setup := runner.Setup{Progress: func(s string) { said = append(said, s) }, KeepLog: out.KeepLog, Secrets: out.Secrets}
	rig.Must(t, setup.Check(t.Context()))
	results := job.Private(t.Context(), setup)
	logs, kept := strings.CutPrefix(said[len(said)-1], "The logs are kept in ")
	if !kept || len(results) != 2 || results[1].Verdict != history.Error {
		t.Fatalf("got %v, after %q", results, said)
	}
	t.Cleanup(func() { rig.Must(t, os.RemoveAll(logs)) })
	if !strings.Contains(rig.Read(t, filepath.Join(logs, "audit.log")), "Nonsense") ||
		rig.Read(t, filepath.Join(logs, "provider.log")) == "" {
		t.Error("the logs do not show the run")
	}
}

func TestBashCompletes(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"repro exp": "explain", "repro run stuck-n": "stuck-namespace", "repro run usage-missing stuck-n": "stuck-namespace",
		"repro up stuck-n": "stuck-namespace", "repro show stuck-n": "stuck-namespace", "repro run --base": "--baseline",
	} {
		rig.Shell(t, `eval "$(repro --completion-script-bash)"
COMP_WORDS=(`+line+`); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_repro_bash_autocomplete
# Readline drops repeated words too.
echo "<$(printf '%s\n' "${COMPREPLY[@]}" | sort -u)>"`).Want(0, "<"+want+">")
	}
}
