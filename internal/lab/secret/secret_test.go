package secret

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func object(t *testing.T, manifest string) *kube.Object {
	t.Helper()
	objects, err := kube.Decode([]byte(manifest))
	if err != nil {
		t.Fatal(err)
	}
	return objects[0]
}

func knowing(t *testing.T, value string) *Values {
	t.Helper()
	v := &Values{}
	v.Learn(object(t, "{apiVersion: v1, kind: Secret, data: {k: '"+base64.StdEncoding.EncodeToString([]byte(value))+"'}}"))
	return v
}

func TestFreeText(t *testing.T) {
	const ini = "[default]\naws_access_key_id = AKIA0123\naws_secret_access_key = p#ss;w/rd+1\nregion = eu\n"
	basic := base64.StdEncoding.EncodeToString
	for _, c := range [][3]string{
		{"12345678", "a 12345678 b", "a REDACTED b"},
		{"1234567", "a 1234567 b", "a 1234567 b"},
		{"12345678\n", "a 12345678 b", "a REDACTED b"},
		{"12345678", basic([]byte("12345678")), "REDACTED"},
		{"12345678", "Basic " + basic([]byte("me:12345678!")), "Basic bWU6REDACTEDgh"},
		{"12345678", "Basic " + basic([]byte("you:12345678")), "Basic eW91OjREDACTED"},
		{`a"b\c<d>e`, `"a\"b\\c\u003cd\u003ee" "a\"b\\c<d>e"`, `"REDACTED" "REDACTED"`},
		{ini, "aws_access_key_id AKIA0123 in [default] eu", "aws_access_key_id REDACTED in [default] eu"},
		{ini, "p#ss;w/rd+1 ?key=p%23ss%3Bw%2Frd%2B1", "REDACTED ?key=REDACTED"},
		{"{\n\t\"clientSecret\": \"abcdefgh\", \"n\": " +
			"[123456789]}", "clientSecret abcdefgh 123456789", "clientSecret REDACTED REDACTED"},
		{"users:\n- user: {token: '{\"inner\": \"abcdefgh\"}'}\n", "abcdefgh", "REDACTED"},
		{"[aaaa1111, 1111cccc]", "aaaa1111cccc.", "REDACTED."},
	} {
		if got := knowing(t, c[0]).Hide(c[1]); got != c[2] {
			t.Errorf("with the value %q, %q became %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestKeysAndVerdictsStay(t *testing.T) {
	r := history.Result{Scenario: "reproduced", Verdict: history.Reproduced, Evidence: []string{"reproduced"}}
	got := Hidden(knowing(t, "reproduced"), r)
	if got.Scenario != r.Scenario || got.Verdict != r.Verdict || got.Evidence[0] != Redacted || r.Evidence[0] == Redacted {
		t.Errorf("%+v became %+v", r, got)
	}
}

func TestPlacesInAnObject(t *testing.T) {
	const applied = `annotations: {kubectl.kubernetes.io/last-applied-configuration: ` +
		`'{"kind":"Secret","stringData":{"k":"X1"}}'`
	for manifest, hidden := range map[string]bool{
		"{apiVersion: v1, kind: Secret, data: {k: X1}}":                                                          true,
		"{apiVersion: v1, kind: Secret, stringData: {k: X1}}":                                                    true,
		"{apiVersion: v1, kind: Secret, metadata: {" + applied + "}}}":                                           true,
		"{apiVersion: a/v1, kind: Object, spec: {manifest: {apiVersion: v1, kind: Secret, data: {k: X1}}}}":      true,
		"{apiVersion: v1, kind: Secret, data: {k: X1}, metadata: {" + applied + ", " + NotSecret + ": 'true'}}}": false,
		`{apiVersion: v1, kind: ConfigMap, data: {k: "apiVersion: v1\nkind: Secret\ndata: {k: X1}"}}`:            true,
		"{apiVersion: a/v1, kind: Object, spec: {all: [{kind: Secret, stringData: {k: [X1]}}]}}":                 true,
		"{apiVersion: v1, kind: ConfigMap, data: {k: X1}}":                                                       false,
	} {
		o := object(t, manifest)
		got := fmt.Sprint(Redact(o))
		if strings.Contains(got, "X1") == hidden || Holds(o) != hidden || !strings.Contains(fmt.Sprint(o), "X1") {
			t.Errorf("%s became %s", manifest, got)
		}
	}
}

func TestNothingHoldsNoSecret(t *testing.T) {
	for _, fields := range []map[string]any{nil, {}, {"with": map[string]any(nil)}} {
		if Holds(&kube.Object{Object: fields}) {
			t.Errorf("%#v holds a Secret", fields)
		}
	}
}

func TestPlacesInAFile(t *testing.T) {
	const file = `apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata: {name: a}
provoke:
- {patch: "objects.get('Secret', 'creds')", with: {stringData: {k: X1}}}
- {patch: "objects.ofKind('Secret')", with: {data: {k: X2}}}
- {patch: "objects.get('Secret', 'public')", with: {stringData: {k: shown1}}}
- {patch: "objects.get('ConfigMap', 'a')", with: {data: {k: shown2}}}
- create: {apiVersion: v1, kind: Secret, metadata: {name: b}, stringData: {k: &anchor X3}}
signature:
- expect: resource.failsWith('X4-is-long') # It is X4-is-long.
---
apiVersion: v1
kind: Secret
metadata:
  name: creds
  namespace: ${Run}
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","stringData":{"k":"X5"}}'
stringData: {k: X4-is-long}
---
{apiVersion: v1, kind: Secret,
  metadata: {name: public, annotations: {repro.crossplane.io/not-secret: "true"}}, stringData: {k: shown3}}
`
	shared := new(Values).HideFile(file)
	s, err := scenario.Parse(shared)
	if err != nil || regexp.MustCompile(`X\d`).MatchString(shared) ||
		strings.Count(shared, "shown") != 3 || !s.Mentions(s.Manifests[0].GetNamespace()) {
		t.Errorf("%v:\n%s", err, shared)
	}
	for _, s := range scenario.All() {
		if new(Values).HideFile(s.Source) != s.Source {
			t.Errorf("%s would not replay from a report", s.Name())
		}
	}
}
