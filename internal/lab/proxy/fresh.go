package proxy

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
)

// On a busy machine a watch falls behind by chance, and a provider that is wrong with a stale
// cache then fails at random, under any fault or none. So the reply to a tap's write waits until
// the provider's watch has been sent that change. Its cache is then stale only under Lag.

// longestCatchUp bounds that wait, for a watch that has ended or that filters the change out.
const longestCatchUp = 500 * time.Millisecond

// delivered has the latest version of each of a tap's objects that a watch has been sent.
type delivered struct {
	mu       sync.Mutex
	versions map[types.UID]string
	changed  chan struct{}
}

func (d *delivered) note(o metav1.Object) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.versions == nil {
		d.versions = map[types.UID]string{}
	} else {
		close(d.changed)
	}
	d.versions[o.GetUID()] = o.GetResourceVersion()
	d.changed = make(chan struct{})
}

// Watched says whether the proxy has read a watch of the tap's objects. If not, Lag holds back nothing.
func (t *Tap) Watched() bool {
	t.delivered.mu.Lock()
	defer t.delivered.mu.Unlock()
	return len(t.delivered.versions) > 0
}

func (d *delivered) await(ctx context.Context, o metav1.Object) {
	limit := time.After(longestCatchUp)
	for {
		d.mu.Lock()
		sent, changed := d.versions[o.GetUID()], d.changed
		d.mu.Unlock()
		// An object that no watch has been sent has no version here, which is an error.
		if order, err := resourceversion.CompareResourceVersion(sent, o.GetResourceVersion()); order >= 0 || err != nil {
			return
		}
		select {
		case <-changed:
		case <-limit:
			return
		case <-ctx.Done():
			return
		}
	}
}

// fresh passes a write on, and replies once the provider's watch has caught up.
func (t *Tap) fresh(api http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := httptest.NewRecorder()
		api.ServeHTTP(reply, r)
		var o metav1.PartialObjectMetadata
		if json.Unmarshal(reply.Body.Bytes(), &o) == nil && !t.lags(&o) {
			t.delivered.await(r.Context(), &o)
		}
		relay(w, reply)
	})
}
