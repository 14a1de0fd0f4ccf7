//go:build nousagecleaner

package usage

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// FinalizerSupported says whether the linked runtime has the usage finalizer.
const FinalizerSupported = false

// WithFinalizerSwitch does nothing: this runtime has no finalizer to switch.
func WithFinalizerSwitch(client.Client) managed.ReconcilerOption {
	return func(*managed.Reconciler) {}
}
