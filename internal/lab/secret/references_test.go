package secret

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// The manifests as a user has them. A run gives each NAME a suffix.
var userManifests = `
apiVersion: v1
kind: Secret
metadata: {name: dbNAME, namespace: team}
stringData: {username: X1same, password: X1same, dsn: "postgres://u:X2 a&b@db/x", pem: "X3\n  b: 'c'\n", none: ""}
data: {bytes: /wBYNA==}
---
apiVersion: a/v1
kind: Object
metadata:
  name: oNAME
  annotations: {uptest.upbound.io/update-parameter: '{"manifest": {"stringData": {"k": "X5"}}}'}
spec:
  manifest: {apiVersion: v1, kind: Secret, stringData: {k: X6, pin: 4815162}}
  raw: "kind: Secret\nstringData: {k: X7}"
  plain: "log in with X2 a&b, please"
  header: Basic ` + inBase64("u:X2 a&b") + `
---
{apiVersion: a/v1, kind: Object, metadata: {name: openNAME}, spec: {manifest: {kind: ConfigMap, data: {k: shown1}}}}
`

const steps = `apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata: {name: a}
expected: {resources: [{object: {kind: Object, name: "o${Run}"}, update: {spec.manifest.stringData.k: X5}}]}
provoke:
- {patch: 'objects.get("Object.a", "o${Run}")', with: {spec: {manifest: {stringData: {k: X5}}}}}
- {patch: 'objects.get("Object.a", "open${Run}")', with: {spec: {manifest: {data: {k: shown2}}}}}
- {patch: 'objects.get("Secret", "team/db${Run}")', with: {stringData: {password: "${Rand.RFC1123Subdomain}"}}}
signature: [{expect: "true"}]
---`

func given(t *testing.T, manifests string) *Values {
	t.Helper()
	all, err := scenario.ParseManifests(strings.ReplaceAll(manifests, "NAME", ""))
	if err != nil {
		t.Fatal(err)
	}
	var objects []*kube.Object
	for _, m := range all {
		objects = append(objects, m.Object)
	}
	v := &Values{}
	v.LearnManifests(objects)
	return v
}

func contents(t *testing.T, file string) (all []any) {
	t.Helper()
	documents, err := scenario.Documents(scenario.Mask(file))
	if err != nil {
		t.Fatalf("%v:\n%s", err, file)
	}
	for _, document := range documents {
		var content any
		if err := document.Decode(&content); err != nil {
			t.Fatal(err)
		}
		all = append(all, content)
	}
	return all
}

func TestAFileGetsItsValuesBack(t *testing.T) {
	file := steps + strings.ReplaceAll(userManifests, "NAME", "${Run}")
	hidden := given(t, userManifests).HideFile(file)
	for _, value := range []string{"X1", "X2", "X3", "/wBYNA", "X5", "X6", "X7", "4815162", inBase64("u:X2 a&b")} {
		if strings.Contains(hidden, value) {
			t.Errorf("the file has %s:\n%s", value, hidden)
		}
	}
	for _, words := range []string{"shown1", "shown2", "log in with REDACTED(Secret:team/db:dsn#password), please"} {
		if !strings.Contains(hidden, words) {
			t.Errorf("the file lacks %q:\n%s", words, hidden)
		}
	}
	if again := new(Values).HideFile(hidden); again != hidden {
		t.Errorf("hidden twice, it is:\n%s", again)
	}
	// The password has been changed since, and no longer equals the user's name.
	rotate := strings.NewReplacer("password: X1same", "password: new").Replace
	filled, err := given(t, rotate(userManifests)).FillFile(hidden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(contents(t, rotate(file)), contents(t, filled)); diff != "" {
		t.Error(diff)
	}
}

func TestAReferenceLeadsOnlyToWhatWasGiven(t *testing.T) {
	t.Setenv("TOKEN", "a")
	withData := given(t, `{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {k: "${data.k}"}}`)
	for _, c := range []struct {
		values        *Values
		address, want string
	}{
		{&Values{}, "Secret:team/db:dsn", "add --secrets PATH"},
		{given(t, userManifests), "Secret:team/other:dsn", "have nothing for REDACTED(Secret:team/other:dsn)"},
		{given(t, userManifests), "Secret:team/db:dsn[0:2]", "have nothing for"},
		{given(t, userManifests), "references_test.go", "have nothing for"},
		{given(t, userManifests), "TOKEN", "have nothing for"},
		{given(t, userManifests), "unknown", "by hand"},
		{withData, "Secret:/s:k", "--data-source"},
	} {
		_, err := c.values.FillFile("a: b\nc: " + referenceTo(c.address))
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.address, err, c.want)
		}
	}
}
