package main

import (
	"context"
	"fmt"
	"time"

	authv1 "k8s.io/api/authorization/v1"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	namespaced "github.com/provider-repro/provider-repro/apis/namespaced/v1beta1"
)

// mayWatchCRDs says whether Crossplane has granted the rights of safe-start. A pod
// can start before its role is bound, so it first waits for any of its rights.
func mayWatchCRDs(ctx context.Context, kube client.Client) (bool, error) {
	if err := wait.PollUntilContextTimeout(ctx, 250*time.Millisecond,
		time.Minute, true, func(ctx context.Context) (bool, error) {
			return mayWatch(ctx, kube, namespaced.SchemeGroupVersion.Group, "providerconfigusages")
		}); err != nil {
		return false, fmt.Errorf("cannot confirm the right to watch providerconfigusages.%s, which the provider needs: %w",
			namespaced.SchemeGroupVersion.Group, err)
	}
	return mayWatch(ctx, kube, extv1.GroupName, "customresourcedefinitions")
}

func mayWatch(ctx context.Context, kube client.Client, group, resource string) (bool, error) {
	for _, verb := range []string{"get", "list", "watch"} {
		review := &authv1.SelfSubjectAccessReview{Spec: authv1.SelfSubjectAccessReviewSpec{
			ResourceAttributes: &authv1.ResourceAttributes{Group: group, Resource: resource, Verb: verb},
		}}
		if err := kube.Create(ctx, review); err != nil || !review.Status.Allowed {
			return false, err
		}
	}
	return true, nil
}
