package explain

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

func fromDump(t *testing.T, dump string, focus graph.Focus) Report {
	t.Helper()
	saved, err := graph.Load([]string{"-"}, strings.NewReader(dump))
	o := patient
	o.Focus = focus
	r, askErr := FromFile(saved, o)
	if err := cmp.Or(err, askErr); err != nil {
		t.Fatal(err)
	}
	return r
}

func list(t *testing.T, objects ...string) string {
	t.Helper()
	content, _ := json.Marshal(cluster(t, objects...).Objects)
	return `{"apiVersion": "v1", "kind": "List", "items": ` + string(content) + "}"
}

func TestDumpsAreReadAsPeopleMakeThem(t *testing.T) {
	objects := healthCases["a chain of references"].objects
	inYAML, _ := yaml.JSONToYAML([]byte(list(t, objects...)))
	windows, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		String(strings.ReplaceAll(string(inYAML), "\n", "\r\n"))
	for name, dump := range map[string]string{
		"JSON": list(t, objects...), "YAML": string(inYAML), "Windows": windows,
		"appended":      string(inYAML) + "apiVersion: v1\nitems: []\nkind: List\n",
		"two marks":     "\ufeff" + string(inYAML) + "\ufeffapiVersion: v1\nitems: []\nkind: List\n",
		"marked JSON":   "\ufeff" + list(t, objects[0]) + "\ufeff" + list(t, objects[1:]...),
		"several lists": list(t, objects[0]) + "\n" + list(t, objects[1:]...),
		"documents":     "---\n" + shorthand.Replace(strings.Join(objects, "\n---\n")),
	} {
		if r := fromDump(t, dump, graph.Focus{Kind: "routes", Name: "r"}); causesOf(r) != "reconcile-error VPC" {
			t.Errorf("%s gives:\n%s", name, r.Text())
		}
	}
}

func TestWhatADumpLacksIsUnknown(t *testing.T) {
	missing := healthCases["a missing target with a namesake of another kind"].objects
	subnet := graph.Focus{Kind: "subnet", Name: "s"}
	says(t, fromDump(t, list(t, missing...), subnet), "reference-missing")
	says(t, fromDump(t, list(t, missing[0]), subnet), "reference-missing") // Its error says so.
	says(t,
		fromDump(t, list(t, healthCases["a target that is Ready"].objects[0], failing("VPC", "other", quota)),
			subnet), "reference-unseen", "kubectl get managed")
	says(t,
		fromDump(t, list(t, healthCases["a finalizer whose Object is gone"].objects...),
			graph.Focus{Kind: "secret", Name: "s"}),
		"other-finalizer", "!that is safe")
	for dump, status := range map[string]int{list(t, vpc): 2, list(t, vpc, updates(1, "11:00:00", "11:00:00")): 0} {
		r := fromDump(t, dump, graph.Focus{Unhealthy: true})
		if r.Status() != status || strings.Contains(r.Text(), "kubectl get events") != (status == 2) {
			t.Errorf("want status %d of:\n%s", status, r.Text())
		}
	}
}

func TestADumpWithNoResourceIsNoAllClear(t *testing.T) {
	events := updates(1, "11:00:00", "11:00:00")
	for dump, namespace := range map[string]string{list(t, recipe, events): "", list(t, vpc, events): "mistyped"} {
		r := fromDump(t, dump, graph.Focus{Unhealthy: true, Namespace: namespace})
		if says(t, r, "kubectl get managed"); r.Status() != 2 {
			t.Errorf("the status is %d", r.Status())
		}
	}
}

func TestAStrayFileInAFolderIsPassedOver(t *testing.T) {
	folder := t.TempDir()
	stray := filepath.Join(folder, "kustomization.yaml")
	if err := cmp.Or(os.WriteFile(stray, []byte("kind: Kustomization\nresources: [dump.yaml]\n"), 0o600),
		os.WriteFile(filepath.Join(folder, "dump.yaml"), []byte(list(t, vpc)), 0o600)); err != nil {
		t.Fatal(err)
	}
	saved, err := graph.Load([]string{folder}, nil)
	if err != nil || len(saved.Snapshot.Objects) != 1 || len(saved.PassedOver) != 1 {
		t.Errorf("got %v and %+v", err, saved)
	}
	if _, err := graph.Load([]string{stray}, nil); err == nil {
		t.Error("a file that was named is passed over")
	}
}

func TestAgesCountFromTheDump(t *testing.T) {
	const silent = "{THING, kind: VPC, metadata: {name: v}, spec: {forProvider: {}}}"
	says(t, fromDump(t, list(t, silent), graph.Focus{Unhealthy: true}), "waiting: not-reconciling")
	says(t, fromDump(t, list(t, silent, updates(1, "11:30:00", "11:30:00")), graph.Focus{Unhealthy: true}),
		"failing: not-reconciling")
}

func TestABadDumpIsRefused(t *testing.T) {
	for dump, words := range map[string]string{
		"": "holds no object", "NAME  READY\nv     True\n": "-o yaml", "a: [b": "line 1",
		"apiVersion: v1\nkind: List\nNo resources found\napiVersion: v1\n": "line 3 is a message of kubectl's",

		"\nName:         v\nNamespace:    a\n": "line 2 starts the output of " +
			"`kubectl describe`",
		`{"kind": "ClusterSnapshot", "apiVersion": "repro.crossplane.io/v9"}`: "its version is",
	} {
		if _, err := graph.Load([]string{"-"}, strings.NewReader(dump)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q gives %v", dump, err)
		}
	}
	large := filepath.Join(t.TempDir(), "large.yaml")
	if err := cmp.Or(os.WriteFile(large, nil, 0o600), os.Truncate(large, graph.MostBytes+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := graph.Load([]string{filepath.Dir(large)}, nil); err == nil ||
		!strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("got %v", err)
	}
}
