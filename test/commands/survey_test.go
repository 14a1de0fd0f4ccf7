package commands

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func ours(name, annotations, forProvider string) string {
	return fmt.Sprintf(
		"---\napiVersion: null.repro.m.crossplane.io/v1alpha1\nkind: Resource\nmetadata: {name: %s, annotations: {%s}}\n"+
			"spec:\n  forProvider: {%s}\n", name, annotations, forProvider)
}

func ourConfig(t *testing.T, spec string) string {
	t.Helper()
	return rig.Write(t, "config.yaml",
		"{apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: c}, spec: {"+spec+"}}")
}

const retag = `uptest.upbound.io/update-parameter: '{"tags":{"a":"new"}}'`

func TestASurveyTakesAFolderAsItIs(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	dir := t.TempDir()
	for name, content := range map[string]string{
		"a.yaml": ours("child", "", "parentRef: {name: parent}") + ours("misspelt", "", "tagz: {}"),
		"b.yaml": ours("parent", retag, "tags: {a: old}") + ours("orphan", "", "parentRef: {name: misspelt}"),
		"c.yaml": "apiVersion: v1\n\tkind: Secret", "d.yaml": "replicas: 2", "e.sh": "exit 1",
		"f.yaml": ours("costly", "upjet.upbound.io/manual-intervention: It costs.",
			"") + ours("lost", "", "parentRef: {name: absent}"),
		"g.yaml": strings.Replace(ours("kind", "", ""), "spec:", "spec:\n  providerConfigRef: {kind: Provicer, name: c}", 1),
		"h.yaml": strings.Replace(ours("ref", "", ""), "spec:", "spec:\n  providerConfigRef: {title: c}", 1),

		"kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization",
	} {
		rig.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	junit, page := rig.Write(t, "junit.xml", ""), rig.Write(t, "report.html", "")
	args := []string{"survey", dir, "--json", "--config", ourConfig(t, "")}
	out := rig.Repro(t, append(args, "--junit", junit, "--report", page)...).Want(1,
		`line 12: unknown field "spec.forProvider.tagz"`,
		"it waits on Resource default/misspelt", "--resource="+dir+"/a.yaml:Resource/misspelt")
	const rest = " skipped skipped skipped skipped skipped"
	if want := []string{
		"child pass pass pass pass pass pass", "misspelt fail" + rest,
		"parent pass pass pass pass pass pass", "orphan pass" + rest,
		"c.yaml fail" + rest, "costly skipped" + rest, "lost fail" + rest, "kind fail" + rest, "ref fail" + rest,
	}; !slices.Equal(out.Verdicts(), want) {
		t.Fatalf("got %q:\n%s", out.Verdicts(), out.Stderr)
	}
	if !rig.HasAll(rig.Read(t, junit), `tests="54" failures="5"`) ||
		!rig.HasAll(rig.Read(t, page), "spec.forProvider.tagz", "script-src") {
		t.Errorf("the files hold:\n%s\n%s", rig.Read(t, junit), rig.Read(t, page))
	}
	earlier := rig.Write(t, "earlier.json", out.Stdout)
	rig.Repro(t, append(args, "--expect", earlier, "--resource=resource/misspelt")...).
		Want(0, "Nothing has got worse or better")
	rig.Edit(t, dir, "a.yaml", "tagz", "tags")
	rig.Repro(t, append(args, "--expect", earlier, "--resource=Resource/misspelt")...).
		Want(0, "applies of Resource/misspelt", "got better")
}

// A loop, which makes settles fail, needs a cloud that keeps a value otherwise: see test/real.
func TestSlowAPlantedBugFailsItsResultOfASurvey(t *testing.T) {
	t.Parallel()
	for fault, want := range map[string]string{
		"create: {outcome: Fail}":   "r pass fail skipped skipped skipped skipped",
		"update: {outcome: Ignore}": "r pass pass pass fail pass pass",
		// It makes a duplicate after the restart that belongs to import, and so leaks the first.
		"observe: {outcome: NotFound, times: 1}": "r pass pass pass pass fail fail",
		"delete: {outcome: Fail}":                "r pass pass pass pass pass fail",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			out := rig.Repro(t, "survey", "--json", "--config", ourConfig(t, "faults: {"+fault+"}"),
				rig.Write(t, "r.yaml", ours("r", retag+", uptest.upbound.io/timeout: '40'", "tags: {a: old}")))
			if out.Want(1); out.Verdicts()[0] != want {
				t.Errorf("got %q:\n%s", out.Verdicts(), out.Stderr)
			}
		})
	}
}

func TestSlowASlowDeletionIsNoFailure(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	out := rig.Repro(t, "survey", "--json", "--config", ourConfig(t, "faults: {delete: {delay: 10m}}"),
		rig.Write(t, "r.yaml", ours("r", "uptest.upbound.io/timeout: '15', uptest.upbound.io/disable-import: 'true'", "")))
	if out.Want(0, "its time ran out with no error"); out.Verdicts()[0] != "r pass pass pass pass skipped unknown" {
		t.Errorf("got %q:\n%s", out.Verdicts(), out.Stderr)
	}
}

func TestACloudThatCannotWorkIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	closed := httptest.NewUnstartedServer(nil)
	closed.Close()
	other, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	rig.Must(t, err)
	defer func() { _ = other.Close() }()
	go func() {
		for conn, err := other.Accept(); err == nil; conn, err = other.Accept() {
			_, _ = io.WriteString(conn, "SSH-2.0\r\n")
			_ = conn.Close()
		}
	}()
	for _, c := range []struct{ flags, words string }{
		{"--cloud=http://" + closed.Listener.Addr().String(), "is down, or does not speak HTTP"},
		{"--cloud=http://" + other.Addr().String(), "is down, or does not speak HTTP"},
		{"--cloud=" + server.URL, "no manifest names the cloud"},
		{"--cloud=127.0.0.1:4566", "plain HTTP address"},
		{"--cloud-header=a:b", "needs --cloud"},
		{"--cloud=" + server.URL + " --cloud-header=account:", "single quotes"},
		{"--only=cloud-errors", "needs --cloud"}, {"--only=upgrade", "needs --upgrade-from"},
	} {
		out := rig.Repro(t, append([]string{"check", rig.Root() + "/examples/check/id.yaml"}, strings.Fields(c.flags)...)...)
		if out.Want(2, c.words); strings.Contains(out.Stderr, "Starting etcd") {
			t.Errorf("%s started a control plane", c.flags)
		}
	}
}
