# crossplane-contrib/provider-kubernetes#287 (open; one comment calls it expected)
# Versions: v0.14.1 as reported, and still v1.2.1.
# Change the manifest's name, and delete the Object: the first ConfigMap stays.
# Right: a finding of that leak.
# Flags: --only edits
# Found as: edits-leak.*metadata.name
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: renamed, namespace: default}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: kubernetes-provider}
  forProvider:
    manifest: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default}, data: {a: b}}
