package judge

import (
	"math"
	"net/http"
	"regexp"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

var (
	cannotDial = regexp.MustCompile(`dial (tcp|udp)\S* .*(connection refused|i/o timeout|no such host|unreachable)`)
	timesOut   = regexp.MustCompile(`context deadline exceeded|Client\.Timeout exceeded`)
)

// OutsideCause says why a symptom may be no fault of the provider's, or returns "". A panic or an exit always is.
func OutsideCause(h history.History, s Symptom) string {
	if s.Rule == Panic || s.Rule == Exit {
		return ""
	}
	at := history.Checkpoint{Seconds: math.Inf(1)}
	if s.Checkpoint < len(h.Checkpoints) {
		at = h.Checkpoints[s.Checkpoint]
	}
	since := 0.0 // What came before the previous checkpoint has been got over.
	if s.Checkpoint > 0 && s.Checkpoint <= len(h.Checkpoints) {
		since = h.Checkpoints[s.Checkpoint-1].Seconds
	}
	for _, c := range h.Calls {
		if c.Unanswered && c.Ended >= since && c.Seconds <= at.Seconds && !s.Always {
			return "the cloud did not answer " + c.Name + ": " + c.Error
		}
	}
	if read, found := forgotten(h, at.Seconds); found {
		return "the cloud has lost what it held: it answered " + read.Name + " with " + read.Answer() +
			", though nothing had changed since it last found that"
	}
	_, hasFault := h.FirstFault() // One of ours can make a call time out, and the provider must get over that.
	for _, o := range at.Resources {
		message := crossplane.ErrorOf(o)
		if cannotDial.MatchString(message) || timesOut.MatchString(message) && !hasFault {
			return "the provider could not reach its cloud in time: " + o.GetKind() + " says " + message
		}
	}
	return ""
}

// MayPass says whether a resource's error tells of the cloud's state, and not of what the resource has asked for.
func MayPass(h history.History, o *kube.Object) bool {
	message := crossplane.ErrorOf(o)
	refusal, _ := Refusal(h, o, math.Inf(1))
	return cannotDial.MatchString(message) || timesOut.MatchString(message) ||
		refusal.Code == http.StatusTooManyRequests || refusal.Code >= http.StatusInternalServerError
}

// forgotten returns a read that has found nothing, though the very same one has found something
// since the run's last change.
func forgotten(h history.History, by float64) (read history.Call, found bool) {
	for _, want := range h.Expected.Resources {
		by = min(by, h.DeletedAt(want.Object))
	}
	hasFound := map[string]bool{}
	for _, c := range h.Calls {
		isAbsent := c.Code == http.StatusNotFound || c.Code == http.StatusGone ||
			c.Code == http.StatusBadRequest && strings.Contains(c.Error, "NotFound")
		switch {
		case c.Seconds > by:
		case c.IsChange(h.Expected.Of(c.Object).Calls.Reads):
			clear(hasFound)
		case c.Succeeded() && c.Request != "":
			hasFound[c.Name+c.Request] = true
		case isAbsent && hasFound[c.Name+c.Request]:
			return c, true
		}
	}
	return history.Call{}, false
}
