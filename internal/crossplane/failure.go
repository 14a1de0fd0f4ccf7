package crossplane

import (
	"regexp"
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

// CreateIncompleteWords are in the error of a resource that has stopped at create-pending.
const CreateIncompleteWords = "cannot determine creation result"

// phrases has upstream's words, which it does not export. The first match wins.
var phrases = []struct {
	failure Failure
	words   []string
}{
	{UsageRefused, []string{"ProviderConfigUsage", "because it is being terminated"}},
	{UsageRefused, []string{"ProviderConfigUsage", `namespaces "`, "not found"}},
	{CreateIncomplete, []string{CreateIncompleteWords}},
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
	return FailureIn(synced.Message)
}

// FailureIn reads an error's text.
func FailureIn(message string) Failure {
	for _, p := range phrases {
		matches := true
		for _, word := range p.words {
			matches = matches && strings.Contains(message, word)
		}
		if matches {
			return p.failure
		}
	}
	return OtherFailure
}

// Operations has the reasons of the events by which the runtime reports a call that has succeeded.
var Operations = map[string]string{
	"CreatedExternalResource": "create", "UpdatedExternalResource": "update", "DeletedExternalResource": "delete",
}

// PendingReason is that of the event by which the runtime says that it will try again, because
// a resource's creation grace period has not ended.
const PendingReason = "PendingExternalResource"

// WaitsForReference says whether a resource cannot go on until one that it refers to is there.
func WaitsForReference(o *kube.Object) bool {
	return failsWith(o, "cannot resolve references") || failsWith(o, "cannot resolve resource references")
}

// SaysAbsent says whether a resource with the policy Observe alone has found no external resource.
func SaysAbsent(o *kube.Object) bool { return failsWith(o, "external resource does not exist") }

// RefusesPolicies says whether a resource's controller does not take its management policies.
func RefusesPolicies(o *kube.Object) bool { return failsWith(o, "managementPolicies") }

func failsWith(o *kube.Object, words string) bool {
	return FailureOf(o) != NoFailure && strings.Contains(kube.ConditionOf(o, "Synced").Message, words)
}

// accidents are the parts of an error that differ each time, and the hex dump of a reply.
var accidents = regexp.MustCompile(`(?i),?\s*(request ?id|host ?id): ?[\w+/=-]*|[0-9a-f]{8}  [0-9a-f ]+\|.*\|`)

// ErrorOf returns the error in a resource's Synced condition on one line, without those.
func ErrorOf(o *kube.Object) string {
	if FailureOf(o) == NoFailure {
		return ""
	}
	return strings.Join(strings.Fields(accidents.ReplaceAllString(kube.ConditionOf(o, "Synced").Message, "")), " ")
}

// IsBusy says whether a resource shows that one of upjet's asynchronous operations is still running.
func IsBusy(o *kube.Object) bool {
	return FailureOf(o) == StillRunning || kube.ConditionOf(o, "AsyncOperation").Reason == "Ongoing"
}
