# crossplane-contrib/provider-kubernetes#412 (also #37, #165)
# Versions: v1.1.0; fixed in v1.2.0, where server-side apply is the default. Run here on v1.2.1 with that off.
# Edit the ConfigMap: the edit stays, and the Object says Synced. With it on, the edit is undone.
# Right: a failure with --no-enable-server-side-apply, and a pass without that.
# Flags: --only drift --provider-arg=--no-enable-server-side-apply
# Found as: drift-stays.*colour
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: drifts, namespace: default}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: kubernetes-provider}
  forProvider:
    manifest: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default}, data: {colour: green}}
