package crossplane

import (
	"strconv"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// How long a create, an update or a deletion may take while it shows no error.
const (
	// LocalTimeout is for a server on this machine.
	LocalTimeout = 2 * time.Minute
	// UptestTimeout is what uptest allows a real cloud.
	UptestTimeout = 20 * time.Minute
	// LongestGrace outlasts each creation grace period that is known.
	LongestGrace = 10 * time.Minute
	// LongestTimeout bounds what an annotation can ask for.
	LongestTimeout = 2 * time.Hour
)

// Timeout returns the time that uptest's annotation allows a resource, or 0.
func Timeout(resource *kube.Object) time.Duration {
	seconds, _ := strconv.Atoi(kube.Annotation(resource, "uptest.upbound.io/timeout"))
	return time.Duration(max(0, min(seconds, int(LongestTimeout.Seconds())))) * time.Second
}
