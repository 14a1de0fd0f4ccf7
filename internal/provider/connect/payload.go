package connect

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// wantedPayload reads the value that a resource's payloadSecretRef names.
func wantedPayload(ctx context.Context, kube client.Reader, mg resource.Managed) (string, error) {
	paved, err := fieldpath.PaveObject(mg)
	if err != nil {
		return "", err
	}
	var ref struct {
		Namespace string `json:"namespace"`
		Name      string `json:"name"`
		Key       string `json:"key"`
	}
	if err := paved.GetValueInto("spec.forProvider.payloadSecretRef", &ref); err != nil {
		return "", err
	}
	secret := &corev1.Secret{}
	key := client.ObjectKey{Namespace: cmp.Or(ref.Namespace, mg.GetNamespace()), Name: ref.Name}
	if err := kube.Get(ctx, key, secret); err != nil {
		return "", client.IgnoreNotFound(fmt.Errorf("cannot read the payload's Secret: %w", err))
	}
	return string(secret.Data[ref.Key]), nil
}
