# https://github.com/crossplane-contrib/provider-kubernetes/issues/178
# An Object that only observes a Secret copies its data into the status, for all who may read the Object.
# Flags: --only secrets
# Found as: exposed.*(status\.atProvider|(its|the|'s) status\b)
{apiVersion: v1, kind: Secret, metadata: {name: app-login, namespace: default}, stringData: {password: made-up-password}}
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: observed-login, namespace: default}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: kubernetes-provider}
  managementPolicies: [Observe]
  forProvider:
    manifest: {apiVersion: v1, kind: Secret, metadata: {name: app-login, namespace: default}}
