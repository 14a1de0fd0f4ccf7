# The token in the credentials Secret has expired, so the provider cannot connect.
#
# Play it with `repro run expired-credentials`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/expired-credentials/manifests.yaml
#
# See it:
#   kubectl -n expired-credentials wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n expired-credentials get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n expired-credentials patch secret/credentials --type=merge -p '{"stringData":{"credentials":"{\"token\": \"rotated\"}"}}'
#   kubectl -n expired-credentials wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: expired-credentials
---
apiVersion: v1
kind: Secret
metadata:
  annotations: {repro.crossplane.io/not-secret: "true"}
  name: credentials
  namespace: expired-credentials
stringData:
  credentials: '{"token": "not-a-real-token", "expiresAt": "2020-01-01T00:00:00Z"}'
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: expired-credentials
spec:
  credentials:
    source: Secret
    secretRef: {namespace: "expired-credentials", name: credentials}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: expired-credentials
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "expired-credentials"}
