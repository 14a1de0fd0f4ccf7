package wiring

import (
	"context"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	tjcontroller "github.com/crossplane/upjet/v2/pkg/controller"
	ujresource "github.com/crossplane/upjet/v2/pkg/resource"
	"github.com/crossplane/upjet/v2/pkg/terraform"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/keymutex"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/provider/backend"
)

// A Handover keeps the end of an async create apart from upjet's Connect for the same resource.
//
// Connect sees that upjet has no ID for a resource, builds a Terraform state without one, and
// stores that. If the create stores its ID in between, the ID is lost and a duplicate follows.
// One edit to a config both ends a waiting create and wakes its resource, so that would be common.
type Handover struct {
	operations *tjcontroller.OperationTrackerStore
	// Resources share locks, so none may be held while a fault waits.
	locks keymutex.KeyMutex
}

// NewHandover returns a Handover for the operations in this store.
func NewHandover(operations *tjcontroller.OperationTrackerStore) *Handover {
	return &Handover{operations: operations, locks: keymutex.NewHashed(256)}
}

// WithConnector is upstream's option, with the resource's lock held during Connect.
func (o Options) WithConnector(upjet managed.ExternalConnector) managed.ReconcilerOption {
	if o.Stock {
		return managed.WithExternalConnector(upjet)
	}
	return managed.WithExternalConnector(
		managed.ExternalConnectorFn(func(ctx context.Context, mg resource.Managed) (managed.ExternalClient, error) {
			o.Handover.lock(mg.GetUID())
			defer o.Handover.unlock(mg.GetUID())
			return upjet.Connect(ctx, mg)
		}))
}

// Setup wraps our own part of Connect, which runs without the lock because it can wait on a fault.
// The session that it returns takes the lock at the end of a create.
func (h *Handover) Setup(ours terraform.SetupFn) terraform.SetupFn {
	return func(ctx context.Context, kube client.Client, mg resource.Managed) (terraform.Setup, error) {
		uid := mg.GetUID()
		h.unlock(uid)
		defer h.lock(uid)
		setup, err := ours(ctx, kube, mg)
		if err != nil {
			return setup, err
		}
		session, _ := setup.Meta.(backend.Session)
		terraformed, _ := mg.(ujresource.Terraformed)
		operation := h.operations.Tracker(terraformed).LastOperation
		session.OnCreateEnd = func(ctx context.Context) { h.lockUntilEnded(ctx, uid, operation) }
		setup.Meta, setup.FrameworkProvider = session, backend.Framework{Session: session}
		return setup, nil
	}
}

// lockUntilEnded returns with the lock held, and frees it once upjet has marked the operation as
// ended. Upjet does that just after it has stored the ID.
func (h *Handover) lockUntilEnded(ctx context.Context, uid types.UID, operation *terraform.Operation) {
	h.lock(uid)
	go func() {
		defer h.unlock(uid)
		_ = wait.PollUntilContextCancel(context.WithoutCancel(ctx),
			time.Millisecond, true, func(context.Context) (bool, error) {
				return !operation.IsRunning(), nil
			})
	}()
}

func (h *Handover) lock(uid types.UID) { h.locks.LockKey(string(uid)) }

func (h *Handover) unlock(uid types.UID) { _ = h.locks.UnlockKey(string(uid)) }
