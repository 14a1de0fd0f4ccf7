package record

import (
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

func TestLateness(t *testing.T) {
	for name, c := range map[string]struct {
		plane *plane.Plane
		// ages has the age of the last write in each state that is seen, in seconds. States come a minute apart.
		ages []time.Duration
		want time.Duration
	}{
		"an old object is seen for the first time": {plane: &plane.Plane{}, ages: []time.Duration{40}},
		"a change has no time of its own":          {plane: &plane.Plane{}, ages: []time.Duration{0, 60}},
		"one change is late":                       {plane: &plane.Plane{}, ages: []time.Duration{0, 1, 30, 0}, want: 30},
		"each change is late":                      {plane: &plane.Plane{}, ages: []time.Duration{30, 30, 30}, want: 30},
		"another machine's clock is behind":        {ages: []time.Duration{30, 30, 31}, want: 1},
		"it is ahead, and one change is late":      {ages: []time.Duration{-30, -30, -10}, want: 20},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := offline(t, &cluster.Cluster{Plane: c.plane})
			for _, age := range c.ages {
				time.Sleep(time.Minute)
				o := named("a")
				o.SetManagedFields([]metav1.ManagedFieldsEntry{
					{Manager: "provider", Time: new(metav1.NewTime(time.Now().Add(-age * time.Second)))},
					{Manager: "user", Time: new(metav1.NewTime(time.Now().Add(-time.Hour)))},
				})
				w.Observe(o, true, history.Label{})
			}
			if got := w.Lateness(); got != c.want*time.Second {
				t.Errorf("%s: got %s, want %d s", name, got, c.want)
			}
		})
	}
}
