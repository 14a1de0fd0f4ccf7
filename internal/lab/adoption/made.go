package adoption

import (
	"context"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Made knows the external resources that one command has created, since two of its resources can
// name the same one. It knows only those with a UID or an ARN, which nothing else can have.
type Made struct{ identities sync.Map }

// reportDelay is how long after a create its resource may take to show the new identity.
const reportDelay = 5 * time.Second

// Add takes a resource that has created its external resource.
func (m *Made) Add(o *kube.Object) {
	if identity := identityOf(o); identity != "" {
		m.identities.Store(identity, true)
	}
}

// Has says whether a resource has found something that the command has created.
func (m *Made) Has(o *kube.Object) bool {
	_, found := m.identities.Load(identityOf(o))
	return found
}

// Await is Has, but allows for a create that another resource has only just made.
func (m *Made) Await(o *kube.Object) bool {
	if identityOf(o) == "" {
		return false
	}
	return wait.PollUntilContextTimeout(context.Background(), 100*time.Millisecond, reportDelay, true,
		func(context.Context) (bool, error) { return m.Has(o), nil }) == nil
}

// identityOf takes the outermost UID or ARN, since those further in are of other things.
func identityOf(o *kube.Object) string {
	var outermost string
	ids := crossplane.IDs(o)
	for path := range ids {
		isUnique := !strings.HasSuffix(strings.ToLower(path), ".id")
		isFurtherOut := outermost == "" || len(path) < len(outermost) || len(path) == len(outermost) && path < outermost
		if isUnique && isFurtherOut {
			outermost = path
		}
	}
	if outermost == "" {
		return ""
	}
	return o.GetKind() + " " + outermost + " " + ids[outermost]
}
