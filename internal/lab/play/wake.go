package play

import (
	"context"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// How a run starts a reconcile.

const (
	// eventDelay is how long the events of a reconcile may trail its last write.
	eventDelay = 0.5
	// silence is how long a provider must do nothing for a reconcile with no write of the status to count as ended.
	silence = 15.0
)

// reconcile wakes a resource, and waits at most some time for the write of its status that ends a reconcile.
func (p *player) reconcile(ctx context.Context, o *kube.Object, atMost time.Duration) error {
	w, key := p.watcher, kube.KeyOf(o)
	woken := w.Seconds()
	if err := p.writer.wake(ctx, o); err != nil || atMost == 0 {
		return err
	}
	_, err := cluster.Poll(ctx, atMost, func() (bool, error) {
		h, now := w.History(), w.Seconds()
		last := h.LastSeenAtWork(key, now)
		hasWrittenStatus := slices.ContainsFunc(h.Writes, func(write history.Write) bool {
			return write.IsTo(key) && strings.HasSuffix(write.Resource, "/status") && write.Code == http.StatusOK &&
				write.Seconds > woken && now-write.Ended > eventDelay
		})
		return w.Get(key) == nil || hasWrittenStatus || last > woken && now-last > silence, nil
	})
	return err
}

// wakeWhilePending wakes a resource from time to time, once it has said that it will try again.
// That cannot hide a provider which would never wake, so long as the resource stays as it was,
// and no fault comes. It does not wait to be told again, since an object's events stop after 25.
func wakeWhilePending(ctx context.Context, w *writer, s scenario.Step) {
	after := s.WakeWhilePending
	var waiting sync.Map
	w.watcher.OnPending.Store(new(func(key kube.Key) {
		said, then := w.watcher.Seconds(), w.watcher.Get(key)
		// The period guards against a cloud that is slow to show a new thing. One that was found and deleted is past that.
		if s.BackdateWhenDeleted && kube.Deleting(then) && w.hasDeleted(then) {
			go func() { _ = w.backdate(w.watcher.Lifetime, then) }() // The period ends by itself in any case.
			return
		}
		if _, already := waiting.LoadOrStore(key, true); already {
			return
		}
		go func() {
			defer waiting.Delete(key)
			for since := time.Now(); cluster.Sleep(w.watcher.Lifetime, max(after, time.Since(since)/8)) == nil; {
				o := w.watcher.Get(key)
				if o == nil || w.watcher.History().LastFault() >= said || time.Since(since) > crossplane.LongestGrace ||
					kube.Deleting(o) != kube.Deleting(then) || crossplane.AsAwaited(o) != crossplane.AsAwaited(then) {
					return
				}
				w.watcher.Say("annotates a resource that waits for its creation grace period to end")
				_ = w.wake(ctx, o) // The provider's own retry comes in any case.
			}
		}()
	}))
}

// hasDeleted is true too if the cloud has carried out the call, and a fault has kept the reply from the provider.
func (w *writer) hasDeleted(o *kube.Object) bool {
	h, key := w.watcher.History(), kube.KeyOf(o)
	hasLostReply := slices.ContainsFunc(h.CallsFor(key, h.DeletedAt(key), math.Inf(1)),
		func(c history.Call) bool { return c.Fault != "" && c.Succeeded() })
	return hasLostReply || crossplane.DeleteWasAccepted(o) || h.Count("delete", key, math.Inf(1)) > 0
}

// backdate ends a resource's creation grace period. It drops the time at which the create began, since the
// runtime stops if that is later than the time of its success.
func (w *writer) backdate(ctx context.Context, o *kube.Object) error {
	if kube.Annotation(o, crossplane.CreateSucceeded) == "" || crossplane.CreateIsPending(o) {
		return nil
	}
	past := time.Now().Add(-time.Hour).UTC().Format(time.RFC3339)
	times := map[string]any{crossplane.CreatePending: nil, crossplane.CreateFailed: nil, crossplane.CreateSucceeded: past}
	return w.patch(ctx, w.inPrimaryVersion(o), annotations(times))
}
