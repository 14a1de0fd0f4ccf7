# For `repro survey --config`: one config for each of provider-kubernetes's two API groups.
# Its cloud is the private control plane, whose kubeconfig is in this Secret.
apiVersion: kubernetes.crossplane.io/v1alpha1
kind: ProviderConfig
metadata: {name: default}
spec:
  credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: kubeconfig, key: kubeconfig}}
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata: {name: default}
spec:
  credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: kubeconfig, key: kubeconfig}}
