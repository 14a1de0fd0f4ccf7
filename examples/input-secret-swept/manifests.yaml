# In the report, a missing input Secret blocks the deletion. Upjet has cured that by taking a
# missing Secret as an empty value. So a resource that is still alive overwrites the value in the
# cloud, and stays Synced.
#
# Play it with `repro run input-secret-swept`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/input-secret-swept/manifests.yaml
#   kubectl -n input-secret-swept wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n input-secret-swept delete secret/input --wait=false
#   kubectl -n input-secret-swept patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"example.org/reconcile":"now"}}}'
#
# See it:
#   kubectl -n input-secret-swept get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   echo '{"apiVersion":"v1","kind":"Secret","metadata":{"annotations":{"repro.crossplane.io/not-secret":"true"},"name":"input","namespace":"input-secret-swept"},"stringData":{"value":"not-a-real-value"}}' | kubectl create -f -
#   kubectl -n input-secret-swept patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"example.org/reconcile":"again"}}}'
apiVersion: v1
kind: Namespace
metadata:
  name: input-secret-swept
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: input-secret-swept
spec: {}
---
apiVersion: v1
kind: Secret
metadata:
  name: input
  namespace: input-secret-swept
  annotations: {repro.crossplane.io/not-secret: "true"}
stringData:
  value: not-a-real-value
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: input-secret-swept
spec:
  forProvider:
    payloadSecretRef: {name: input, key: value}
  providerConfigRef: {kind: ClusterProviderConfig, name: "input-secret-swept"}
