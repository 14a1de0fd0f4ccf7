package commands

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/test/rig"
)

// canaries makes marked values, and finds them again.
type canaries struct {
	random *rand.Rand
	all    []string
}

// short can be hidden only by its place, and long also by its text.
func (c *canaries) short() string { return c.add(fmt.Sprintf("Q%05X", c.random.Uint32N(1<<20))) }
func (c *canaries) long() string  { return c.add(fmt.Sprintf("Q%015X", c.random.Uint64N(1<<60))) }

func (c *canaries) add(value string) string {
	c.all = append(c.all, value)
	return value
}

func inBase64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

// wantNone looks in some output, and in each file below a folder.
func (c *canaries) wantNone(t *testing.T, out rig.Outcome, dir string, files int) {
	t.Helper()
	outputs := map[string]string{"stdout": out.Stdout, "stderr": out.Stderr}
	rig.Must(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			outputs[path] = rig.Read(t, path)
		}
		return err
	}))
	for name, text := range outputs {
		for _, value := range c.all {
			if i := max(strings.Index(text, value), strings.Index(text, inBase64(value))); i >= 0 {
				t.Errorf("%s has %s: %s", name, value, text[max(0, i-200):min(len(text), i+40)])
			}
		}
	}
	if len(outputs) < 2+files {
		t.Errorf("it wrote only %v", slices.Collect(maps.Keys(outputs)))
	}
}

func TestNoSecretsValueLeavesARun(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	c, dir := &canaries{random: rand.New(rand.NewPCG(*seed, 0))}, t.TempDir()
	plain, ini, inJSON, inYAML, patched := c.long(), c.long(), c.long(), c.long(), c.long()
	quoted := strings.Join([]string{plain, inBase64(plain), ini, inJSON, inYAML}, " ")
	path := rig.Write(t, "bug.yaml", fmt.Sprintf(`apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata: {name: secrets}
watches: [{apiVersion: v1, kind: Secret}]
provoke:
- wait: resource.healthy() && objects.get('Secret', 'out').field('data.password') != ''
- {patch: "objects.get('Secret', 'creds')", with: {stringData: {a: %s, b: %s}}}
- {patch: "objects.get('Secret', 'public')", with: {stringData: {colour: still-blue}}}
- create: {apiVersion: v1, kind: Secret, metadata: {name: later, namespace: "${Run}"}, data: {k: %s}}
- save: {kept: "objects.get('Secret', 'creds').data"}
- found: "${saved.kept} ${objects.ofKind('Secret')} ${external.field('data')}"
# The provider's error now quotes each value, and the password that it has made.
- {patch: config,
  with: {spec: {faults: {observe: {outcome: Fail, message: "%s %s <${objects.get('Secret', 'out').data.password}>"}}}}}
- wait: resource.failsWith('<')
  found: ${resource.condition('Synced')}
signature:
- {patch: "objects.get('Secret', 'creds')", with: {unknown: field, stringData: {c: %s}}}
- expect: "true"
---
{apiVersion: v1, kind: Namespace, metadata: {name: "${Run}"}}
---
apiVersion: v1
kind: Secret
metadata:
  name: creds
  namespace: ${Run}
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","stringData":{"old":"%s"}}'}
data: {encoded: %s}
stringData: {short: %s, plain: %s, ini: "[default]\nkey = %s\n",
  json: '{"token": "%s"}', yaml: "user:\n  token: %s", word: reproduced, key: scenario}
---
{apiVersion: v1, kind: Secret,
  metadata: {name: public, namespace: "${Run}", annotations: {repro.crossplane.io/not-secret: "true"}}}
---
{apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: "${Run}"}, spec: {}}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Password
metadata: {name: subject, namespace: "${Run}"}
spec: {forProvider: {length: 20}, writeConnectionSecretToRef: {name: out},
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}}
`, c.short(), patched, inBase64(c.short()), quoted, patched, c.short(),
		c.short(), inBase64(c.short()), c.short(), plain, ini, inJSON, inYAML))

	env := []string{"REPRO_CACHE=" + dir, "REPRO_BIN_DIR=" + binDir(t)}
	out := rig.ReproWith(t, env, "run", path, "--json", "--junit",
		dir+"/junit.xml", "--report", dir+"/report.html", "--provider-arg=--debug").
		Want(2, `"scenario":"secrets"`, "still-blue", "<REDACTED>", "unknown field", "The logs are kept")
	out.Stdout += rig.Repro(t, "show", path).Want(0).Stdout
	c.wantNone(t, out, dir, 6)
}

func TestNoSecretsValueLeavesACheck(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	c, dir := &canaries{random: rand.New(rand.NewPCG(*seed, 1))}, t.TempDir()
	token := c.long()
	secret := fmt.Sprintf(`{apiVersion: v1, kind: Secret, stringData: {a: %s, b: %s},
  metadata: {name: s,
    annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","data":{"old":"%s"}}'}}}`,
		token, c.short(), inBase64(c.short()))
	examples := family(t, "spec: {}",
		"spec: {faults: {delete: {outcome: Ignore}, observe: {outcome: Fail, times: 1, message: "+token+"}}}",
		"parentSelector: {matchLabels: {role: parent}}", "tags: {}")
	out := rig.Repro(t, "check", examples, rig.Write(t, "secret.yaml", secret),
		"--only=lifecycle", "--json", "--replays", dir,
		"--junit", dir+"/junit.xml", "--report", dir+"/report.md").Want(1, "lifecycle-leak")
	c.wantNone(t, out, dir, 4)

	f := out.Checks()["lifecycle"].Findings[0]
	h, err := history.Load(f.History)
	rig.Must(t, err)
	found := judge.Symptoms(h)
	if len(found) == 0 || found[0].Rule != judge.Leak || !strings.Contains(rig.Read(t, f.Log), "REDACTED") {
		t.Errorf("the history that was kept shows %v, and the log has no value hidden", found)
	}
}

// The provider's error quotes parts of a Secret, in several escapings. The inventory's command has one too.
func TestAFindingHasNoPartOfASecretAndStillReplays(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	dir := t.TempDir()
	manifests := rig.Root() + "/test/commands/testdata/secret-parts.yaml"
	data := rig.Write(t, "data.yaml", "token: CANARYtoken111")
	out := rig.Repro(t, "check", manifests, "--data-source", data, "--only=lifecycle", "--replays", dir,
		"--provider-arg=--debug", "--inventory", `test "$(printf %s CANARYenv444 | wc -c)" -eq 12`,
		"--junit", dir+"/junit.xml", "--report", dir+"/report.md").Want(1, "t=REDACTED dsn=REDACTED")
	c := &canaries{all: []string{
		"CANARYtoken", "CANARYdsn", "CANARYbearer", "CANARYenv", "CANARY odd", "CANARY%20odd", "CANARYnetrc", "hunter2",
	}}
	c.wantNone(t, out, dir, 5)

	command := regexp.MustCompile(`Replay it with: (repro run (\S+) .*)`).FindStringSubmatch(out.Stdout)
	if command == nil {
		t.Fatalf("no command replays the finding:\n%s", out.Stdout)
	}
	for _, name := range []string{"run", "up"} {
		rig.Repro(t, name, command[2], "--bin-dir=absent").Want(2, "line ", "add --secrets PATH")
	}
	rig.Repro(t, "run", command[2], "--secrets", manifests, "--bin-dir=absent").Want(2, "--data-source")
	replayed := rig.Shell(t, command[1]+" --report "+dir+"/replay.html").Want(0, ": reproduced")
	c.wantNone(t, replayed, dir, 6)
}
