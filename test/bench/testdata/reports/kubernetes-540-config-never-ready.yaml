# https://github.com/crossplane-contrib/provider-kubernetes/issues/540
# An Object that holds one of the provider's own configs makes it and is Synced, yet Ready stays False with Creating.
# Flags: --only lifecycle
# Found as: (?s)not-ready.*\bCreating\b
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: repro-pc, namespace: default}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: kubernetes-provider}
  forProvider:
    manifest:
      apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ClusterProviderConfig
      spec:
        credentials: {source: InjectedIdentity}
