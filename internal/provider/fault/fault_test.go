package fault

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/provider-repro/provider-repro/apis/settings"
)

// A bench is one resource and its config.
type bench struct {
	Target
	mu     sync.Mutex
	config Config
	exits  []int
}

func newBench(f settings.Faults) *bench {
	b := &bench{config: Config{UID: "config", Generation: 1, Faults: f}}
	b.Target = Target{
		Injector: NewInjector(logging.NewNopLogger(), prometheus.NewRegistry(),
			func(status int) { b.exits = append(b.exits, status) }),
		Resource: Resource{UID: "resource"},
		Config: func(context.Context) (Config, error) {
			b.mu.Lock()
			defer b.mu.Unlock()
			return b.config, nil
		},
	}
	return b
}

func (b *bench) edit(f settings.Faults) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.config.Generation++
	b.config.Faults = f
	b.Injector.Edited(b.config)
}

func delay(s string) *intstr.IntOrString { return new(intstr.FromString(s)) }

func TestCall(t *testing.T) {
	type result struct {
		Applied []time.Duration
		Took    time.Duration
		Err     string
		Exits   []int
	}
	at := func(d ...time.Duration) []time.Duration { return d }
	hang := &settings.Fault{Outcome: settings.Hang}
	for name, c := range map[string]struct {
		fault *settings.Fault
		// after5s, if set, replaces the faults five seconds into the call.
		after5s *settings.Faults
		want    result
	}{
		"no fault applies at once": {want: result{Applied: at(0)}},
		"a delay comes before the apply": {
			fault: &settings.Fault{Delay: delay("30s")}, want: result{Applied: at(30 * time.Second), Took: 30 * time.Second},
		},
		"AfterApply applies, then waits, then fails": {
			fault: &settings.Fault{Delay: delay("2s"), When: settings.AfterApply, Outcome: settings.Fail, Message: "100%s"},
			want:  result{Applied: at(0), Took: 2 * time.Second, Err: "100%s"},
		},
		"an error keeps its name beside a message": {
			fault: &settings.Fault{Outcome: settings.Fail, Error: settings.QuotaExceeded, Message: "m"},
			want:  result{Err: "QuotaExceeded: m"},
		},
		"Ignore applies nothing": {fault: &settings.Fault{Outcome: settings.Ignore}},
		"NotFound says so": {
			fault: &settings.Fault{Outcome: settings.NotFound}, want: result{Err: ErrNotFound.Error()},
		},
		"Crash exits with 1": {fault: &settings.Fault{Outcome: settings.Crash}, want: result{Exits: []int{1}}},
		"the deadline ends a Hang": {
			fault: hang, want: result{Took: time.Hour, Err: "create did not finish: context deadline exceeded"},
		},
		"its removal ends a Hang": {
			fault: hang, after5s: &settings.Faults{}, want: result{Applied: at(5 * time.Second), Took: 5 * time.Second},
		},
		"another edit does not end it": {
			fault: hang, after5s: &settings.Faults{Create: hang, Delete: hang},
			want: result{Took: time.Hour, Err: "create did not finish: context deadline exceeded"},
		},
		"a new delay counts from the start of the call": {
			fault: &settings.Fault{Delay: delay("1m")}, after5s: &settings.Faults{Create: &settings.Fault{Delay: delay("8s")}},
			want: result{Applied: at(8 * time.Second), Took: 8 * time.Second},
		},
		"an edit never applies twice": {
			fault: &settings.Fault{Outcome: settings.Hang, When: settings.AfterApply}, after5s: &settings.Faults{},
			want: result{Applied: at(0), Took: 5 * time.Second},
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b, start := newBench(settings.Faults{Create: c.fault}), time.Now()
				if c.after5s != nil {
					time.AfterFunc(5*time.Second, func() { b.edit(*c.after5s) })
				}
				ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
				defer cancel()
				var got result
				err := b.Call(ctx, Create, func() error { got.Applied = append(got.Applied, time.Since(start)); return nil })
				if err != nil {
					got.Err = err.Error()
				}
				got.Took, got.Exits = time.Since(start), b.exits
				if diff := cmp.Diff(c.want, got); diff != "" {
					t.Errorf("-want +got\n%s", diff)
				}
			})
		})
	}
}

func TestTimes(t *testing.T) {
	twice := settings.Faults{Observe: &settings.Fault{Outcome: settings.NotFound, Times: new(int64(2))}}
	b := newBench(twice)
	for _, step := range []struct {
		reason string
		do     func()
		want   int
	}{
		{"it fires for the first two calls", func() {}, 2},
		{"an edit of another fault keeps the count", func() {
			b.edit(settings.Faults{Observe: twice.Observe, Create: &settings.Fault{}})
		}, 0},
		{"to remove it and put it back starts again", func() { b.edit(settings.Faults{}); b.edit(twice) }, 2},
		{"a new resource of the same name starts again", func() { b.Resource.UID = "another" }, 2},
		{"a resource that is gone is forgotten", func() { b.Injector.Forget(b.Resource.Kind, b.Resource.Name) }, 2},
	} {
		step.do()
		got := 0
		for range 4 {
			if errors.Is(b.Call(t.Context(), Observe, func() error { return nil }), ErrNotFound) {
				got++
			}
		}
		if got != step.want {
			t.Errorf("%s: it fired %d times, want %d", step.reason, got, step.want)
		}
	}
}

func TestAWaitingCallGivesUpItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, turns := newBench(settings.Faults{Connect: &settings.Fault{Delay: delay("1m")}}), make(Turns, 1)
		start := time.Now()
		var calls sync.WaitGroup
		for range 3 {
			calls.Go(func() {
				ctx, release := turns.Take(t.Context())
				defer release()
				if err := b.Call(ctx, Connect, func() error { time.Sleep(time.Second); return nil }); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
		if took := time.Since(start); took != time.Minute+3*time.Second {
			t.Errorf("took %s, want the delays side by side and the work in turn", took)
		}
	})
}
