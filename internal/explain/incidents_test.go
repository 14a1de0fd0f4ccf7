package explain

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// Each dump in testdata/incidents starts with its report, its command and the right answer.
func TestIncidents(t *testing.T) {
	want := map[string]struct {
		first string
		cure  []string
	}{
		"circuit-open":            {"circuit breaker dropped", []string{"Annotate the composite", "--fix-id", "!auto-ready"}},
		"composed-rbac":           {"no right to patch cronjobs", []string{"aggregate-to-crossplane", `["batch"]`}},
		"config-default-kind":     {"is ProviderConfig shop/default", []string{"kind: ProviderConfig", "--fix-id", "!gone"}},
		"connection-secret-empty": {`publishes "config"`, []string{`only "kubeconfig"`, "Make the names agree"}},
		"immutable-field": {"triggers.parent cannot be changed",
			[]string{`back to "team-a"`, "No retry", "destroys"}},
		"irsa-trust":          {"role/control-plane does not accept system:serviceaccount:", []string{"StringLike"}},
		"late-init-conflict":  {"late-initialized spec.forProvider.availabilityZones", []string{"LateInitialize"}},
		"lock-duplicate":      {"have one source", []string{"remove Provider upbound-provider-family-aws", "CRDs"}},
		"no-auto-ready":       {"no step of Composition storage", []string{"name: function-auto-ready"}},
		"private-dependency":  {"not passed on", []string{"kind: ImageConfig", "name: registry-login"}},
		"provider-oom":        {"OOMKilled, at its memory limit of 512Mi", []string{"DeploymentRuntimeConfig keycloak"}},
		"secret-wrong-key":    {`the key "creds"`, []string{`only "credentials"`, "!cGxhY2Vob2xkZXI"}},
		"xrd-not-established": {"CEL rule", []string{"maxItems", "properties[hosts]"}},
	}
	files, _ := filepath.Glob("testdata/incidents/*.yaml")
	if len(files) != len(want) {
		t.Fatalf("there are %d dumps for %d answers", len(files), len(want))
	}
	for name, c := range want {
		t.Run(name, func(t *testing.T) {
			content, err := os.ReadFile("testdata/incidents/" + name + ".yaml")
			if err != nil {
				t.Fatal(err)
			}
			command := strings.Fields(strings.Split(string(content), "\n")[1])
			kind, object, _ := strings.Cut(command[3], "/")
			for _, focus := range []graph.Focus{{Kind: kind, Name: object}, {Unhealthy: true}} {
				r := fromDump(t, string(content), focus)
				first, _, _ := strings.Cut(r.Text(), "\n")
				if !strings.Contains(first, c.first) || len(r.Objects) != 1 || len(r.Objects[0].Findings) != 1 {
					t.Errorf("want one finding, and %q in the first line:\n%s", c.first, r.Text())
				}
				if lines := strings.Count(r.Text(), "\n"); lines > 30 {
					t.Errorf("it takes %d lines", lines)
				}
				if !focus.Unhealthy {
					says(t, r, c.cure...)
				}
			}
		})
	}
}

func TestAGreenResourceOfADeadProviderIsNoAllClear(t *testing.T) {
	content, err := os.ReadFile("testdata/incidents/provider-oom.yaml")
	if err != nil {
		t.Fatal(err)
	}
	says(t, fromDump(t, string(content), graph.Focus{Kind: "realm", Name: "staff"}), "OOMKilled", "keep the conditions")
}
