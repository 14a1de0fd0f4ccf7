package examples

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeFiles fills a new working folder. A content that starts with an arrow makes a link.
func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, content := range files {
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o600))
		}
	}
}

var ourCRDs, errOurCRDs = plane.ReadCRDs(os.DirFS("../../../package/crds"))

// loadFiles loads the folder examples among some files.
func loadFiles(t *testing.T, files map[string]string) *Folder {
	t.Helper()
	must(t, errOurCRDs)
	writeFiles(t, files)
	folder, err := Load([]string{"examples"}, ourCRDs, map[string]string{"long": strings.Repeat("x", 500_000)})
	must(t, err)
	return folder
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil && want != "" || err != nil && (want == "" || !strings.Contains(err.Error(), want)) {
		t.Errorf("got %.300v, want %q", err, want)
	}
}

func configWith(spec string) string {
	return "{apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: default}, spec: {" +
		spec + "}}\n---\n"
}

const credentials = "{apiVersion: v1, kind: Secret, metadata: {name: creds, namespace: vault}}\n---\n"

func TestDataIsAsTyped(t *testing.T) {
	want := map[string]string{}
	var file string
	for i, value := range []string{"012345678901", "000000000000", "1.10", "yes", "0x1F", "1e3", "2024-01-02", "1_000"} {
		want[fmt.Sprint(i)] = value
		file += fmt.Sprintf("%d: %s\r\n", i, value)
	}
	want["a"], want["b"] = "007", "007"
	writeFiles(t, map[string]string{"data.yaml": "\ufeff" + file + "---\na: &a 007\nb: *a"})
	got, err := ReadData("data.yaml")
	must(t, err)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBadDataIsRefusedAndNotQuoted(t *testing.T) {
	for file, want := range map[string]string{
		"token=hunter2":             "line 1: write each as NAME: VALUE",
		"a: b\ntoken: [hunter2]":    "line 2: token must be one value",
		"token: a\ntoken: hunter2":  "line 2: mapping key",
		"a: b\n\ntoken: *hunter2\n": "line 3: this alias has no anchor",
	} {
		writeFiles(t, map[string]string{"data.yaml": file})
		_, err := ReadData("data.yaml")
		wantError(t, err, want)
		if strings.Contains(fmt.Sprint(err), "hunter") {
			t.Errorf("the error quotes the value: %v", err)
		}
	}
}

func TestEachFileOfAFolderIsReadOrRefusedOrNoManifest(t *testing.T) {
	folder := loadFiles(t, map[string]string{
		"examples/a.json":      "{\n\t\"apiVersion\": \"v1\", \"kind\": \"Secret\", \"metadata\": {\"name\": \"a\\/b\"}\n}",
		"examples/alias":       "-> own",
		"examples/own/b.YML":   resource("b", "", ""),
		"examples/own/loop":    "-> ../..",
		"examples/linked":      "-> ../elsewhere",
		"elsewhere/c.yaml":     resource("c", "", ""),
		"elsewhere/back":       "-> ../examples",
		"outside.yaml":         resource("outside", "", ""),
		"examples/typo.yaml":   strings.Replace(resource("d", "", ""), "apiVersion", "apiversion", 1),
		"examples/lost.yaml":   "kind: Resource\nmetadata: {name: e}",
		"examples/split.yaml":  resource("f", "", "") + "spec: {}",
		"examples/Chart.yaml":  "apiVersion: v2\nname: chart\nversion: 0.1.0",
		"examples/values.yaml": "kind: small",
		"examples/policy.json": `{"Version": "2012-10-17", "Statement": []}`,
		"examples/kind.yaml":   "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\nnodes: []",

		"examples/kustomization.yaml":     "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nmetadata: {}",
		"examples/own/kustomization.yaml": "resources: [b.YML]",
	})
	var got []string
	for _, e := range folder.Examples {
		got = append(got, e.File+" has "+e.GetName())
	}
	for _, b := range folder.Broken {
		got = append(got, fmt.Sprint(b.File, " ", b.Manifests, " ", b.Err))
	}
	want := []string{
		"examples/a.json has a/b", "examples/own/b.YML has b", "examples/split.yaml has f", "examples/linked/c.yaml has c",
		"examples/lost.yaml true line 1: a manifest needs an apiVersion, a kind and a metadata.name",
		"examples/split.yaml true line 3: a manifest needs an apiVersion, a kind and a metadata.name",
		"examples/typo.yaml true line 1: write apiVersion, not apiversion",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFileThatWouldGrowHugeIsRefused(t *testing.T) {
	aliases := "a: &a " + strings.Repeat("x", 500_000) + ", b: [" + strings.Repeat("*a, ", 900) + "]"
	laughs := "a0: &a0 [x]"
	for i := range 60 {
		laughs += fmt.Sprintf(", a%d: &a%[1]d [*a%d, *a%[2]d]", i+1, i)
	}
	for manifest, want := range map[string]string{
		resource("a", "", aliases): "limit of 4 MiB",
		resource("a", "", laughs):  "limit of 4 MiB",
		resource("a", "", "a: '"+strings.Repeat("${data.long}", 900)+"'"):             "limit of 4 MiB",
		resource("a", "annotations: {"+UpdateAnnotation+": '{"+aliases+"}'}", "a: b"): "update-parameter",
	} {
		_, err := loadFiles(t, map[string]string{"examples/a.yaml": manifest}).Copies(false)
		wantError(t, err, want)
	}
}

func TestAMissingConfigOrSecretIsAnErrorAtTheStart(t *testing.T) {
	const ref = "secretRef: {name: creds, namespace: vault, key: k}"
	config := configWith("credentials: {source: Secret, " + ref + "}")
	for _, c := range []struct{ yaml, template, want string }{
		{yaml: config + credentials},
		{yaml: configWith("credentials: {source: None, " + ref + "}")},
		{yaml: configWith("credentials: {secretRef: {name: kubeconfig, namespace: crossplane-system, key: kubeconfig}}")},
		{yaml: credentials, template: config, want: "A ProviderConfig is in examples/b.yaml.tmpl"},
		{yaml: config, template: credentials, want: "A Secret is in examples/b.yaml.tmpl"},
		{yaml: config, want: `examples/a.yaml: line 1: ClusterProviderConfig default needs the Secret "creds"`},
	} {
		files := map[string]string{"examples/a.yaml": c.yaml + resource("a", "", ""), "examples/b.yaml.tmpl": c.template}
		_, _, err := loadFiles(t, files).Subjects(nil)
		wantError(t, err, c.want)
		e, err := loadFiles(t, files).Copies(false)
		must(t, err)
		wantError(t, e.CheckConfigs(), c.want)
	}
}

func TestAMistypedKindOfConfigIsNotMended(t *testing.T) {
	const want = `line 3: spec.providerConfigRef.kind must be ClusterProviderConfig or ProviderConfig, not "Provicer"`
	const ref = "providerConfigRef: {kind: Provicer, name: a}"
	mistyped := strings.Replace(resource("a", "", ""), "spec: {", "spec: {"+ref+", ", 1)
	files := map[string]string{"examples/a.yaml": configWith("") + mistyped}
	subjects, _, err := loadFiles(t, files).Subjects(nil)
	must(t, err)
	wantError(t, subjects[0].Problem, want)
	e, err := loadFiles(t, files).Copies(false)
	must(t, err)
	wantError(t, e.CheckConfigs(), want)
}

func TestASecretIsFollowedInEachShape(t *testing.T) {
	for _, spec := range []string{
		"auth: {name: NAME, namespace: SPACE, key: k}",
		"auth: {name: NAME, namespace: SPACE}",
		"passwordRef: {name: NAME, namespace: SPACE, key: k}",
		"tokenSecret: {name: NAME, namespace: SPACE}",
		"from: {kind: Secret, name: NAME}",
		"secrets: [{name: other}, {name: NAME, namespace: SPACE}]",
		"secretRefs: [{name: NAME, namespace: SPACE}]",
		"imagePullSecrets: [other, NAME]",
		"tls: {secretName: NAME, secretNamespace: SPACE}",
		"tls: {secret: NAME, namespace: SPACE}",
		"user: creds, configMapKeyRef: {name: creds, namespace: vault, key: k}, auth: {name: creds, namespace: other}",
	} {
		written := func(namespace, name string) string {
			return configWith(strings.NewReplacer("NAME", name, "SPACE", namespace).Replace(spec))
		}
		files := map[string]string{"examples/a.yaml": credentials + written("vault", "creds") + resource("a", "", "")}
		wantSpec := func(config *kube.Object, namespace, name string) {
			want, err := kube.Decode([]byte(written(namespace, name)))
			must(t, err)
			if diff := cmp.Diff(want[0].Object["spec"], config.Object["spec"]); diff != "" {
				t.Errorf("%s: %s", spec, diff)
			}
		}
		e, err := loadFiles(t, files).Copies(false)
		must(t, err)
		wantSpec(e.ConfigOf(e.Resources()[0]), unique("vault"), unique("creds"))
		subjects, _, err := loadFiles(t, files).Subjects(nil)
		must(t, err)
		wantSpec(subjects[0].ConfigOf(subjects[0].Resource), "vault", unique("creds"))
	}
}

func TestTheTopOfALadderIsPickedWithAllItsRungs(t *testing.T) {
	manifests := configWith("") + resource("other", "", "") + resource("r0", "", "") + resource("r1", "", "")
	for i := 2; i < 60; i++ {
		manifests += resource(fmt.Sprint("r", i), "", fmt.Sprintf("parentRef: {name: r%d}, otherRef: {name: r%d}", i-1, i-2))
	}
	subjects, _, err := loadFiles(t, map[string]string{"examples/a.yaml": manifests}).Subjects(nil)
	must(t, err)
	picked := make(chan int, 1)
	go func() {
		kept, _ := Only(subjects, []string{"Resource/r59"})
		Protect(kept)
		picked <- len(kept)
	}()
	select {
	case n := <-picked:
		if n != 60 {
			t.Errorf("it picks %d resources", n)
		}
	case <-time.After(time.Minute):
		t.Error("it does not end")
	}
}
