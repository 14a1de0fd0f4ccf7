package play

import (
	"net/http"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
)

// emptyAccount is one in which no run makes anything, since NewAccount never gives it.
const emptyAccount = "099999999999"

// AccountsAreApart says whether one account has been seen to lack what a run has made in another.
// Until then the header may have no effect, as when its name is misspelt.
func (c *Cloud) AccountsAreApart() bool { return c != nil && c.apart.Load() }

// compareAccounts finds that out, from the resources that the run has created.
func (p *player) compareAccounts() {
	cloud := p.watcher.cluster.Cloud
	if !cloud.HasAccounts() {
		return
	}
	for _, o := range p.watcher.resources() {
		key := kube.KeyOf(o)
		if !cloud.AccountsAreApart() && p.watcher.leftovers.HasCreated(key) && p.calls.onlyOwnAccountHas(key) {
			cloud.apart.Store(true)
		}
	}
}

// onlyOwnAccountHas says whether what a resource reads is in the run's account and not in another.
// It is asked of each resource, since an emulator that keeps accounts apart may still share some kinds.
func (l *callLog) onlyOwnAccountHas(resource kube.Key) bool {
	w := l.watcher
	cloud := w.cluster.Cloud
	if !cloud.HasAccounts() {
		return false
	}
	for _, read := range l.readsOf(resource) {
		// The order matters: a thing that another run deletes meanwhile is then missing from the second answer too.
		theirs := cloud.Repeat(w.lifetime, read.lastCall, cloud.headerFor(emptyAccount))
		ours := cloud.Repeat(w.lifetime, read.lastCall, cloud.headerFor(w.sofar().Account))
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
