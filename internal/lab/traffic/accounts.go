package traffic

import (
	"net/http"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
)

// emptyAccount is one in which no run makes anything, since NewAccount never gives it.
const emptyAccount = "099999999999"

// CompareAccounts looks from another account for what the run has created, until accounts have been seen to be apart.
func (l *CallLog) CompareAccounts() {
	w := l.watcher
	cloud := w.Cluster.Cloud
	if !cloud.HasAccounts() {
		return
	}
	for _, o := range w.Resources() {
		key := kube.KeyOf(o)
		if !cloud.AccountsAreApart() && w.Leftovers.HasCreated(key) && l.OnlyOwnAccountHas(key) {
			cloud.NoteAccountsApart()
		}
	}
	w.Record(func(h *history.History) { h.AccountsAreApart = cloud.AccountsAreApart() })
}

// OnlyOwnAccountHas says whether what a resource reads is in the run's account and not in another.
// It is asked of each resource, since an emulator that keeps accounts apart may still share some kinds.
func (l *CallLog) OnlyOwnAccountHas(resource kube.Key) bool {
	w := l.watcher
	cloud := w.Cluster.Cloud
	if !cloud.HasAccounts() {
		return false
	}
	for _, read := range l.readsOf(resource) {
		// The order matters: a thing that another run deletes meanwhile is then missing from the second answer too.
		theirs := cloud.Repeat(w.Lifetime, read.lastCall, cloud.HeaderFor(emptyAccount))
		ours := cloud.Repeat(w.Lifetime, read.lastCall, cloud.HeaderFor(w.History().Account))
		if lacks(theirs, read.lastAnswer) && lacks(theirs, ours) {
			return true
		}
	}
	return false
}

// lacks says whether one answer to a read shows less than another.
func lacks(answer, other proxy.Answer) bool {
	if other.Code != http.StatusOK {
		return false
	}
	if answer.Code == http.StatusOK {
		return len(answer.Values()) < len(other.Values())
	}
	return slices.Contains([]int{http.StatusBadRequest, http.StatusNotFound, http.StatusGone}, answer.Code)
}
