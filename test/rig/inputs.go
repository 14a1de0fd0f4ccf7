package rig

import (
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Edited returns a built-in scenario with the first text of each pair replaced by the second.
func Edited(tb testing.TB, name string, pairs ...string) scenario.Scenario {
	tb.Helper()
	s, err := scenario.Find(name)
	Must(tb, err)
	s, err = scenario.Parse(replaced(tb, name, s.Source, pairs))
	Must(tb, err)
	return s
}

// replaced returns a source with pairs of text replaced in turn. It fails if the source lacks one.
func replaced(tb testing.TB, name, source string, pairs []string) string {
	tb.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(source, pair[0]) {
			tb.Fatalf("%s lacks %q", name, pair[0])
		}
		source = strings.ReplaceAll(source, pair[0], pair[1])
	}
	return source
}

// Hostile is a text that must stay text in each log, terminal and report.
const Hostile = "100%s %!d \"quoted\" 'single'\n" +
	"second line\r\x1b[2J\x1b]0;title\a\u009b31m \u202eé世界 <script>alert(1)</script> ``` | $(id)"

// KeepResources returns an admission policy that refuses to delete the resources in a namespace.
func KeepResources(namespace string) string {
	return `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: ` + namespace + `}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ` + namespace + `}}
    resourceRules: [{apiGroups: [null.repro.m.crossplane.io], apiVersions: ["*"],
      resources: [resources], operations: [DELETE]}]
  validations: [{expression: "false", message: kept by policy}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: ` + namespace + `}
spec: {policyName: ` + namespace + `, validationActions: [Deny]}`
}

// SetTag gives a resource the tag k.
func (h Handle) SetTag(value string) { h.Patch("{spec: {forProvider: {tags: {k: " + value + "}}}}") }
