# crossplane-contrib/provider-kubernetes#250 (and #223 for the spec)
# Versions: v1.2.1; no fix known.
# The value, in base64, is in 24 lines of the provider's log, and in the Object's spec and status.
# Right: a failure: a Secret's value is in the log and in the resource.
# Flags: --only secrets
# Found as: exposed.*provider's log
{apiVersion: v1, kind: Secret, metadata: {name: source, namespace: default}, stringData: {word: canary-4f1b9c7e}}
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: copy, namespace: default}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: kubernetes-provider}
  forProvider:
    manifest: {apiVersion: v1, kind: Secret, metadata: {namespace: default}}
  references:
  - patchesFrom: {apiVersion: v1, kind: Secret, name: source, namespace: default, fieldPath: data.word}
    toFieldPath: data.word
