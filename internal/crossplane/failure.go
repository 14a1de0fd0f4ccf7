package crossplane

import (
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Failure is the step of a reconcile that a Synced condition blames.
type Failure string

// The failures.
const (
	NoFailure        Failure = ""
	UsageRefused     Failure = "usage-refused"
	CreateIncomplete Failure = "create-incomplete"
	StillRunning     Failure = "still-running"
	ConnectFailed    Failure = "connect-failed"
	ObserveFailed    Failure = "observe-failed"
	DeleteFailed     Failure = "delete-failed"
	OtherFailure     Failure = "other"
)

// phrases has upstream's words, which it does not export. The first match wins.
var phrases = []struct {
	failure Failure
	words   []string
}{
	{UsageRefused, []string{"ProviderConfigUsage", "because it is being terminated"}},
	{UsageRefused, []string{"ProviderConfigUsage", `namespaces "`, "not found"}},
	{CreateIncomplete, []string{"cannot determine creation result"}},
	{ConnectFailed, []string{"connect failed"}},
	{ObserveFailed, []string{"observe failed"}},
	{StillRunning, []string{"operation that started at", "is still running"}},
	{DeleteFailed, []string{"delete failed"}},
}

// FailureOf reads o's Synced condition. A pause is no failure.
func FailureOf(o *kube.Object) Failure {
	synced := kube.ConditionOf(o, "Synced")
	if synced.Status != "False" || synced.Reason == "ReconcilePending" || synced.Reason == "ReconcilePaused" {
		return NoFailure
	}
	for _, p := range phrases {
		matches := true
		for _, word := range p.words {
			matches = matches && strings.Contains(synced.Message, word)
		}
		if matches {
			return p.failure
		}
	}
	return OtherFailure
}

// Operations has the reasons of the events by which the runtime reports a call that has succeeded.
var Operations = map[string]string{"CreatedExternalResource": "create", "UpdatedExternalResource": "update", "DeletedExternalResource": "delete"}
