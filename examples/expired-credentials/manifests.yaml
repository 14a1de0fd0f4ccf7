# The token in the credentials Secret has expired.
# Play it with `repro run expired-credentials`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/expired-credentials/manifests.yaml
#
# See it:
#   kubectl -n expired-credentials wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl -n expired-credentials describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl -n expired-credentials patch secret credentials -p '{"stringData":{"credentials":"{\"token\":\"rotated\"}"}}'
#   kubectl -n expired-credentials wait resource.null.repro.m/subject --for=condition=Ready --timeout=90s
apiVersion: v1
kind: Namespace
metadata:
  name: expired-credentials
---
apiVersion: v1
kind: Secret
metadata:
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
    secretRef: {namespace: expired-credentials, name: credentials}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: expired-credentials
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: expired-credentials}
