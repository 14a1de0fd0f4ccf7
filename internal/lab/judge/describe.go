package judge

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// How the rules word their evidence.

// says is evidence: the conditions of a resource.
func says(o *kube.Object) string {
	return o.GetKind() + " says " + kube.ConditionOf(o, "Synced").String() + " and " +
		kube.ConditionOf(o, "Ready").String()
}

// LastError is evidence: a resource's error, and the cloud's own answer behind that.
func LastError(h history.History, o *kube.Object, by float64) string {
	words := says(o)
	if message := crossplane.ErrorOf(o); message != "" {
		words = o.GetKind() + " says " + message
	}
	for _, w := range slices.Backward(h.Writes) {
		if w.IsTo(kube.KeyOf(o)) && strings.HasSuffix(w.Resource, "/status") && w.Seconds <= by {
			if w.Code == http.StatusUnprocessableEntity {
				words += "; the API server finds the status that the provider writes invalid, and the provider's log says why"
			}
			break
		}
	}
	if c, found := Refusal(h, o, by); found {
		words += "; the cloud answered " + c.Name + " with " + c.Answer()
	}
	return words
}

// Refusal returns the call behind a resource's error: the last failed one whose text or status
// that error has. Other calls fail as a matter of course, such as a read before a create.
func Refusal(h history.History, o *kube.Object, by float64) (history.Call, bool) {
	says, calls := crossplane.ErrorOf(o), h.CallsFor(kube.KeyOf(o), 0, by)
	for _, c := range slices.Backward(calls) {
		code, _, _ := strings.Cut(c.Error, ": ")
		if c.Code >= http.StatusBadRequest && says != "" && (code != "" && strings.Contains(says, code) ||
			strings.Contains(says, fmt.Sprint(" ", c.Code)) || c.Code >= http.StatusInternalServerError) {
			return c, true
		}
	}
	return history.Call{}, false
}

// withAnswer puts that in a symptom, if the cloud's calls can be seen.
func withAnswer(h history.History, at history.Checkpoint, s *Symptom) *Symptom {
	if s != nil && len(h.Calls) > 0 {
		s.Evidence = LastError(h, at.Get(s.Resource), at.Seconds)
	}
	return s
}

// gone is the symptom of a resource that should be there.
func gone(resource kube.Key) *Symptom {
	return &Symptom{Resource: resource, Evidence: resource.Kind + " is gone"}
}

// firstResource returns a symptom, with its conditions as the evidence, for the first resource that matches.
func firstResource(at history.Checkpoint, match func(*kube.Object) bool) *Symptom {
	i := slices.IndexFunc(at.Resources, match)
	if i < 0 {
		return nil
	}
	return &Symptom{Resource: kube.KeyOf(at.Resources[i]), Evidence: says(at.Resources[i])}
}

// listed returns the external resources at a checkpoint, if they could be seen.
func listed(at history.Checkpoint) (externals []string, seen bool) {
	if at.Cloud == nil || at.Cloud.Error != "" {
		return nil, false
	}
	return at.Cloud.Externals, true
}

// distinct returns some names in order, each once.
func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
