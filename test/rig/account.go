package rig

import (
	"context"
	"fmt"
	"path/filepath"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
)

// AccountKubeconfig writes a kubeconfig for a service account, and returns its path.
func (r *Rig) AccountKubeconfig(ctx context.Context, namespace, name string) (string, error) {
	request := &authenticationv1.TokenRequest{}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	if err := r.Client.SubResource("token").Create(ctx, account, request); err != nil {
		return "", fmt.Errorf("cannot get a token for service account %s: %w", name, err)
	}
	config, err := clientcmd.LoadFromFile(r.Kubeconfig)
	if err != nil {
		return "", err
	}
	for _, user := range config.AuthInfos {
		user.Token = request.Status.Token
	}
	path := filepath.Join(filepath.Dir(r.Kubeconfig), namespace+"."+name+".kubeconfig")
	return path, clientcmd.WriteToFile(*config, path)
}
