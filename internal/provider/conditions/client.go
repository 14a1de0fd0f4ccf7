// Package conditions holds the toggles asyncCondition and pausedMessage. Each is
// a proposed fix: under Stock, the conditions are upstream's alone.
package conditions

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	tjcontroller "github.com/crossplane/upjet/v2/pkg/controller"
	ujresource "github.com/crossplane/upjet/v2/pkg/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/apis/settings"
	"github.com/provider-repro/provider-repro/internal/provider/configs"
)

// Wrap returns a client that applies the toggles to each status it writes. The
// reconciler sets Synced last of all, so there is no earlier place for them.
func Wrap(kube client.Client, operations *tjcontroller.OperationTrackerStore) client.Client {
	return wrapped{Client: kube, operations: operations}
}

type wrapped struct {
	client.Client
	operations *tjcontroller.OperationTrackerStore
}

func (c wrapped) Status() client.SubResourceWriter {
	return statusWriter{SubResourceWriter: c.Client.Status(), kube: c.Client, operations: c.operations}
}

type statusWriter struct {
	client.SubResourceWriter
	kube       client.Reader
	operations *tjcontroller.OperationTrackerStore
}

func (w statusWriter) Update(ctx context.Context, obj client.Object, opts ...client.SubResourceUpdateOption) error {
	mg, ok := obj.(ujresource.Terraformed)
	if !ok {
		return w.SubResourceWriter.Update(ctx, obj, opts...)
	}
	// Without its config a resource is Stock. Connect reports the error.
	spec := &settings.Spec{}
	if cfg, err := configs.For(ctx, w.kube, mg); err == nil {
		spec = cfg.Settings()
	}
	if spec.PausedMessage == settings.PausedExplicit {
		explainPause(mg, w.storedSynced(ctx, mg))
	}
	if spec.AsyncCondition != settings.AsyncOperation && spec.AsyncCondition != settings.AsyncReconcilePending {
		return w.SubResourceWriter.Update(ctx, mg, opts...)
	}

	op := w.operation(mg)
	showOperation(mg, op)
	if spec.AsyncCondition == settings.AsyncReconcilePending {
		showPending(mg, op, w.storedSynced(ctx, mg))
	}
	if err := w.SubResourceWriter.Update(ctx, mg, opts...); err != nil {
		return err
	}
	// If a retry failed during this write, upjet's own write has lost a conflict
	// with it, and upjet asks for no further reconcile.
	if op == retrying && w.operation(mg) == failed {
		showOperation(mg, failed)
		return w.SubResourceWriter.Update(ctx, mg, opts...)
	}
	return nil
}

// storedSynced returns the Synced condition that this write replaces.
func (w statusWriter) storedSynced(ctx context.Context, mg ujresource.Terraformed) xpv2.Condition {
	stored, _ := mg.DeepCopyObject().(ujresource.Terraformed)
	if err := w.kube.Get(ctx, client.ObjectKeyFromObject(mg), stored); err != nil {
		return xpv2.Condition{}
	}
	return stored.GetCondition(xpv2.TypeSynced)
}

func (w statusWriter) operation(mg ujresource.Terraformed) operation {
	// Tracker makes a tracker if there is none, and only the removal of the
	// finalizer frees it. No operation starts without the finalizer.
	if !meta.FinalizerExists(mg, managed.FinalizerName) {
		return idle
	}
	last := w.operations.Tracker(mg).LastOperation
	isRunning, isEnded, err := last.IsRunning(), last.IsEnded(), last.Error()
	switch {
	case isEnded && err != nil:
		return failed
	case isEnded:
		return succeeded
	case isRunning && err != nil:
		return retrying
	case isRunning:
		return running
	default:
		return idle
	}
}
