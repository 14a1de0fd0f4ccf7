package commands

import (
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/test/rig"
)

// file writes a scenario with these fields, and some manifests.
func file(t *testing.T, fields string, manifests ...string) string {
	t.Helper()
	return rig.Write(t, "bug.yaml",
		strings.Join(
			append([]string{
				"{apiVersion: " + scenario.APIVersion + ", kind: Scenario, metadata: {name: resource}, " + fields + "}",
			}, manifests...), "\n---\n"))
}

func TestAReportReplays(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	report := rig.Write(t, "report.md", "")
	shown := rig.Repro(t, "show", "stuck-namespace").Want(0).Stdout
	rig.Repro(t, "run", rig.Write(t, "bug.yaml", shown), "--report", report).Want(0, "stuck-namespace: reproduced")
	embedded := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(rig.Read(t, report))
	if embedded == nil || embedded[1] != shown {
		t.Errorf("the report embeds %q", embedded)
	}
}

func TestAFileTouchesOnlyWhatItsRunMade(t *testing.T) {
	t.Parallel()
	r := rig.With(t, "", plane.Options{})
	theirs := r.Apply(t,
		"{apiVersion: v1, kind: Namespace, metadata: {name: theirs}}\n---\n{apiVersion: "+
			"v1, kind: ConfigMap, metadata: {name: a, namespace: theirs}, data: {k: old}}")
	run := func(path string, flags ...string) rig.Outcome {
		return rig.Repro(t, append([]string{"run", path, "--kubeconfig", r.Kubeconfig}, flags...)...)
	}
	const edit = `signature: [{patch: "outside('v1', 'ConfigMap', ` +
		`'theirs', 'a')", with: {data: {k: new}}}, {expect: "true"}]`
	run(file(t, "signature: [{delete: ns}, {expect: 'true'}]",
		"{apiVersion: v1, kind: Namespace, metadata: {name: theirs}}")).Want(2, "exists already")
	run(file(t, edit)).Want(2, "did not make ConfigMap theirs/a")
	run(file(t, "needs: {wholeCluster: it edits a ConfigMap}, "+edit)).Want(2, "skipped", "--disturb-cluster")
	if now := theirs.Now(); now.GetResourceVersion() != theirs.GetResourceVersion() ||
		kube.Deleting(r.Handle(t, kube.Named(kube.Namespace, "", "theirs")).Now()) {
		t.Fatalf("it touched %v, or its namespace", now)
	}
	run(file(t, "needs: {wholeCluster: it edits a ConfigMap}, "+edit), "--disturb-cluster").Want(0)
	if now := theirs.Now(); now.GetResourceVersion() == theirs.GetResourceVersion() ||
		kube.String(now, "data", "k") != "old" {
		t.Errorf("want the edit made, and undone: %v", now)
	}

	// A killed run leaves a kind of its own, and an object with a label and a finalizer of the user's.
	killed, log := rig.StartRepro(t, nil, "run", "--kubeconfig", r.Kubeconfig,
		file(t, "signature: [{say: ready}, {wait: 'false'}]", crds("Cluster Gadget example.org"),
			"{apiVersion: example.org/v1beta1, kind: Gadget, metadata: {name: "+
				"${Run}, labels: {team: a}, finalizers: [example.org/hold]}}"))
	rig.Eventually(t, "the run", func() bool { return strings.Contains(rig.Read(t, log), "ready") })
	killed.Kill()
	r.Shell(t, "kubectl get gadgets -l team=a -o name").Want(0, "gadget.example.org/resource-")
	rig.Repro(t, "clean", "--kubeconfig", r.Kubeconfig).Want(0,
		"removed Gadget resource-", "removed CustomResourceDefinition gadgets")
}

func TestUpHoldsASymptomAndPrintsItsRemedy(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	free, err := plane.FreeAddresses(t.Context(), 1)
	rig.Must(t, err)
	p, export, log := rig.Up(t, nil, "create-pending", "--", "--metrics-bind-address="+free[0])
	printed := rig.Read(t, log)
	const subject = " -n create-pending id.random.repro.m.crossplane.io/subject "
	rig.Shell(t,
		export+"curl -sSf http://"+free[0]+
			"/metrics >/dev/null\nkubectl wait --timeout=0 --for=condition=Synced=False"+subject+"\n"+
			strings.Join(regexp.MustCompile(`(?m)^kubectl .*$`).FindAllString(printed, -1),
				"\n")+"\nkubectl wait --timeout=2m --for=condition=Ready"+subject).Want(0)
	if rig.Must(t, syscall.Kill(p.PID(), syscall.SIGINT)); p.ExitCode() != 0 {
		t.Errorf("Ctrl-C gave status %d:\n%s", p.ExitCode(), rig.Read(t, log))
	}
}

func TestAPartThatDiesIsNamed(t *testing.T) {
	t.Parallel()
	for part, args := range map[string][]string{
		"etcd":           {"run", file(t, "signature: [{say: started}, {wait: 'false', within: 1h}]")},
		"kube-apiserver": {"up"}, "kube-controller-manager": {"up", "quota-exceeded"},
	} {
		t.Run(part, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			p, log := rig.StartRepro(t, []string{"REPRO_CACHE=" + t.TempDir(), "REPRO_BIN_DIR=" + binDir(t)}, args...)
			rig.Eventually(t, "the start", func() bool {
				return regexp.MustCompile("started|export").MatchString(rig.Read(t, log))
			})
			pid, err := strconv.Atoi(
				strings.TrimSpace(rig.Shell(t, "pgrep -P "+strconv.Itoa(p.PID())+" -f '^[^ ]*/"+part+" '").Want(0).Stdout))
			rig.Must(t, err)
			rig.Must(t, syscall.Kill(pid, syscall.SIGKILL))
			rig.Eventually(t, "repro to say so", func() bool {
				return rig.HasAll(rig.Read(t, log), part+" died", part+".log", "The logs are kept")
			})
			if p.ExitCode() != 2 || strings.Contains(rig.Read(t, log), "kubeconfig is right") {
				t.Errorf("status %d, after:\n%s", p.ExitCode(), rig.Read(t, log))
			}
		})
	}
}

func TestAReaderThatGoesAwayStopsTheRun(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	rig.Shell(t, "repro run quota-exceeded --runs=1000 | head -n 3").Want(2, "interrupted")
}

func TestAProviderThatDoesNotStartIsQuoted(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	for log, words := range map[string]string{
		"out of cheese": "provider did not start", "listen tcp :8080: bind: address already in use": "fixed port 8080",
	} {
		rig.Repro(t, "up", "--provider", rig.Write(t, "provider", "#!/bin/sh\necho '"+log+"'; exit 1\n"),
			"--crds", rig.Root()+"/package/crds").Want(2, log, words)
	}
}

func TestTheWritesOfARunAreListed(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	_, manifests, _ := strings.Cut(rig.Repro(t, "show", "stuck-namespace").Stdout, "\n---\n")
	listed := rig.Repro(t, "run", "--writes",
		file(t, `signature: [{wait: "resource.healthy() && resource.externalName() != ''"}]`, manifests)).Want(0).Stdout
	if !regexp.MustCompile(
		`verb: update, resource: resources, kind: Resource, object: subject, nth: \d +200 .*crossplane.io/external-name`).
		MatchString(listed) {
		t.Errorf("no write stores the external name:\n%s", listed)
	}
}
