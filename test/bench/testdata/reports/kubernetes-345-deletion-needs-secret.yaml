# https://github.com/crossplane-contrib/provider-kubernetes/issues/345
# Once the Secret that its connectionDetails read is gone, a deleted Object keeps its finalizer for good.
# Flags: --only secrets
# Found as: (?s)secrets-.*[dD]elet.*cannot get connection details
{apiVersion: v1, kind: Secret, metadata: {name: mysecret, namespace: default}, stringData: {password: made-up-password}}
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: myobj, namespace: default}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: kubernetes-provider}
  connectionDetails:
  - {apiVersion: v1, kind: Secret, name: mysecret, namespace: default, fieldPath: "data[password]", toConnectionSecretKey: password}
  forProvider:
    manifest: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default}, data: {a: b}}
