package conditions

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	ujresource "github.com/crossplane/upjet/v2/pkg/resource"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// An operation is where a resource's last async operation stands.
type operation int

const (
	idle      operation = iota
	running             // It runs, and the one before did not fail.
	retrying            // It runs, and the one before failed.
	succeeded           // It has ended, and no Observe has followed.
	failed              // The same, with an error.
)

const reasonPending xpv2.ConditionReason = "ReconcilePending"

// showOperation sets AsyncOperation, as upjet's CLI client does and its SDK
// client does not. A resource that has run no operation gets no such condition.
func showOperation(mg resource.Conditioned, op operation) {
	switch {
	case op == running || op == retrying:
		mg.SetConditions(ujresource.AsyncOperationOngoingCondition())
	case op != idle || mg.GetCondition(ujresource.TypeAsyncOperation).Status == corev1.ConditionFalse:
		mg.SetConditions(ujresource.AsyncOperationFinishedCondition())
	}
}

// showPending replaces a Synced=True that the operation has not yet earned.
func showPending(mg resource.Conditioned, op operation, stored xpv2.Condition) {
	synced := mg.GetCondition(xpv2.TypeSynced)
	if synced.Status != corev1.ConditionTrue || op == idle || op == succeeded {
		return
	}
	if op != running && stored.Reason == xpv2.ReasonReconcileError {
		// The last error stands until a retry succeeds.
		stored.ObservedGeneration = synced.ObservedGeneration
		mg.SetConditions(stored)
		return
	}
	synced.Status = corev1.ConditionFalse
	synced.Reason = reasonPending
	synced.Message = "An asynchronous operation is in progress."
	setSynced(mg, synced, stored)
}

func explainPause(mg resource.Managed, stored xpv2.Condition) {
	synced := mg.GetCondition(xpv2.TypeSynced)
	if synced.Reason != xpv2.ReasonReconcilePaused {
		return
	}
	synced.Message = "Paused by the annotation " + meta.AnnotationKeyReconciliationPaused +
		". Deletion waits too, until the annotation is removed."
	if !meta.IsPaused(mg) {
		synced.Message = "Paused by an empty spec.managementPolicies, as by " +
			meta.AnnotationKeyReconciliationPaused + ". Deletion waits too, until a policy is set."
	}
	setSynced(mg, synced, stored)
}

// setSynced keeps the stored transition time if nothing has changed, so that the
// API server sees no change either.
func setSynced(mg resource.Conditioned, synced, stored xpv2.Condition) {
	synced.LastTransitionTime = metav1.Now()
	if stored.Status == synced.Status && stored.Reason == synced.Reason {
		synced.LastTransitionTime = stored.LastTransitionTime
	}
	mg.SetConditions(synced)
}
