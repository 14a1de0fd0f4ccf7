package rig

import (
	"regexp"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// cures has a control for each scenario: an edit, as a regular expression and its
// replacement, that takes the cause away. The verdict must then be not-reproduced.
var cures = map[string][2]string{
	"stuck-namespace":         {"Unfixed", "Fixed"},
	"stuck-after-upgrade":     {"track: Unfixed", "track: SkipWhenDeleted"},
	"usage-missing":           {"track: Stock", "track: Fixed"},
	"config-swept":            {`(?m)^  track: Fixed$`, "  usageFinalizer: true"},
	"credentials-swept":       {`\{namespace: "\$\{Run\}",`, `{namespace: "$${Run}-vault",`},
	"paused-resource":         {"track: Fixed", "pausedMessage: Explicit"},
	"dead-apiservice":         {`(?s)---\napiVersion: apiregistration.*`, ""},
	"failing-delete":          {"outcome: Fail, message:", "outcome: Succeed} #"},
	"forced-finalize":         {"track: Unfixed", "track: Fixed"},
	"synced-during-update":    {"\n  faults:", "\n  asyncCondition: ReconcilePending\n  faults:"},
	"expired-credentials":     {"2020-", "2999-"},
	"quota-exceeded":          {"outcome: Fail, error: QuotaExceeded", "outcome: Succeed"},
	"invalid-configuration":   {"length: 8", "length: 12"},
	"network-timeout":         {"outcome: Fail, error: NetworkTimeout", "outcome: Succeed"},
	"access-denied":           {"outcome: Fail, error: AccessDenied", "outcome: Succeed"},
	"api-outage":              {"- say: deletes the resource", "- {patch: config, with: {spec: {faults: null}}}\n- wait: resource.healthy()\n$0"},
	"provider-crash":          {"outcome: Crash", "outcome: Fail"},
	"deleted-externally":      {"\nprovoke:", "\nneeds: {providerArgs: [--poll=1s]}$0"},
	"create-pending":          {"outcome: Crash, when: AfterApply", "outcome: Succeed"},
	"duplicate-after-restart": {"when: AfterApply", "when: BeforeApply"},
	"paused-package":          {`paused: "true"\}`, `paused: "false"}`},
	"foreground-delete":       {"track: Unfixed", "usageFinalizer: true"},
}

// Cured writes a scenario's control to a file, and returns its path.
func Cured(tb testing.TB, s scenario.Scenario) string {
	tb.Helper()
	cure, ok := cures[s.Name()]
	source := regexp.MustCompile(cure[0]).ReplaceAllString(s.Source, cure[1])
	if !ok || source == s.Source {
		tb.Fatalf("%s has no control that changes it", s.Name())
	}
	return Write(tb, s.Name()+".yaml", source)
}
