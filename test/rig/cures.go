package rig

import (
	"regexp"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// cures has a control for each scenario: an edit, as a regular expression and its
// replacement, that takes the cause away. The verdict must then be not-reproduced.
var cures = map[string][2]string{
	"stuck-namespace":            {"Unfixed", "Fixed"},
	"stuck-after-upgrade":        {"track: Unfixed", "track: SkipWhenDeleted"},
	"usage-missing":              {"track: Stock", "track: Fixed"},
	"config-swept":               {`(?m)^  track: Fixed$`, "  usageFinalizer: true"},
	"credentials-swept":          {`\{namespace: "\$\{Run\}",`, `{namespace: "$${Run}-vault",`},
	"paused-resource":            {"track: Fixed", "pausedMessage: Explicit"},
	"dead-apiservice":            {`(?s)---\napiVersion: apiregistration.*`, ""},
	"failing-delete":             {"outcome: Fail, message:", "outcome: Succeed} #"},
	"forced-finalize":            {"track: Unfixed", "track: Fixed"},
	"synced-during-update":       {"\n  faults:", "\n  asyncCondition: ReconcilePending\n  faults:"},
	"expired-credentials":        {"2020-", "2999-"},
	"quota-exceeded":             {"outcome: Fail, error: QuotaExceeded", "outcome: Succeed"},
	"invalid-configuration":      {"length: 8", "length: 12"},
	"network-timeout":            {"outcome: Fail, error: NetworkTimeout", "outcome: Succeed"},
	"access-denied":              {"outcome: Fail, error: AccessDenied", "outcome: Succeed"},
	"api-outage":                 {"- say: deletes the resource", "- {patch: config, with: {spec: {faults: null}}}\n- wait: resource.healthy()\n$0"},
	"provider-crash":             {"outcome: Crash", "outcome: Fail"},
	"deleted-externally":         {"\nprovoke:", "\nneeds: {providerArgs: [--poll=1s]}$0"},
	"create-pending":             {"outcome: Crash, when: AfterApply", "outcome: Succeed"},
	"duplicate-after-restart":    {"when: AfterApply", "when: BeforeApply"},
	"conversion-webhook-down":    {`(?s)      conversion:\n.*?provider-queues\}\}\}\n`, ""},
	"delete-creates-replacement": {`(?s)- say: changes the triggers.*?replacing'\)\n`, ""},
	"name-never-stored":          {"Update, Delete", "Update, Delete, LateInitialize"},
	"create-error-erased":        {"when: AfterApply", "when: BeforeApply"},
	"false-not-found-leak":       {"outcome: NotFound", "outcome: Fail"},
	"observe-only-stale-name":    {"\nsignature:", "- restart: provider\n$0"},
	"init-provider-reverts":      {"\n  initProvider:", "\n  managementPolicies: [Observe, Create, Update, Delete]$0"},
	"connection-secret-left":     {"name: new", "name: old"},
	"observe-only-drift":         {`\[Observe\]`, "[Observe, Create, Update, Delete]"},
	"usage-denied":               {"track: Stock", "track: SkipWhenDeleted"},
	"async-result-dropped":       {`(?s), lag: 3s(.*)delay: 1s`, "${1}delay: 20s"}, // On a busy machine the cache lags by itself.
	"usage-already-exists":       {", lag: 1h, only: true", ""},
	"workers-starved":            {"copies: 10", "copies: 9"},
	"name-taken":                 {"outcome: Hang, when: AfterApply", "outcome: Succeed"},
	"lingering-delete":           {"deleteLag: 15s", "deleteLag: 0s"},
	"reference-blocks-deletion":  {`parentRef: \{name: subject\}`, "tags: {}"},
	"input-secret-swept":         {`delete: objects.get\('Secret', 'input'\)`, "delete: objects.get('Secret', 'another')"},
	"write-once-secret":          {`(?m)^ *(annotations: \{crossplane.io/external-name.*|managementPolicies: .*)\n`, ""},
	"framework-private-state":    {"conditionalUpdates: true", "conditionalUpdates: false"},
	"framework-needless-replace": {`data: \{separator: null\}`, `data: {separator: "-"}`},
	"paused-claim":               {`(?s)- say: annotates the claim.*?paused\(\)\n`, ""},
	"claim-hides-failing-delete": {"outcome: Fail, message:", "outcome: Succeed} #"},
	"composite-stuck-namespace":  {"track: Unfixed", "track: Fixed"},
	"usage-deadlock":             {"cascade: foreground", "cascade: background"},
	"usage-holds-namespace":      {"- say: deletes the namespace;", "- delete: objects.get('Usage', 'keep')\n- wait: objects.get('Usage', 'keep').gone()\n$0"},
	"paused-package":             {`paused: "true"\}`, `paused: "false"}`},
	"foreground-delete":          {"track: Unfixed", "usageFinalizer: true"},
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
