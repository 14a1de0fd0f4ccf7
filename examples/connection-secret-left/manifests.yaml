# The provider writes the Secret that the resource names now, and remembers no other. The old one
# keeps the password until the resource is deleted.
#
# Play it with `repro run connection-secret-left`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/connection-secret-left/manifests.yaml
#   kubectl -n connection-secret-left wait password.random.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n connection-secret-left patch password.random.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"writeConnectionSecretToRef":{"name":"new"}}}'
#
# See it:
#   kubectl -n connection-secret-left wait secret/new --for=create --timeout=150s
#   kubectl -n connection-secret-left get secret/old
#   kubectl -n connection-secret-left get --ignore-not-found -o yaml password.random.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n connection-secret-left delete secret/old
#   kubectl -n connection-secret-left patch password.random.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"example.org/reconcile":"now"}}}'
apiVersion: v1
kind: Namespace
metadata:
  name: connection-secret-left
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: connection-secret-left
spec: {}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Password
metadata:
  name: subject
  namespace: connection-secret-left
spec:
  forProvider:
    length: 16
  writeConnectionSecretToRef: {name: old}
  providerConfigRef: {kind: ClusterProviderConfig, name: "connection-secret-left"}
