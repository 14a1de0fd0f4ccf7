# The Password's minimums exceed its length. Only the cloud knows that rule.
#
# Play it with `repro run invalid-configuration`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/invalid-configuration/manifests.yaml
#
# See it:
#   kubectl -n invalid-configuration wait password.random.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n invalid-configuration get --ignore-not-found -o yaml password.random.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n invalid-configuration patch password.random.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"forProvider":{"length":16}}}'
#   kubectl -n invalid-configuration wait password.random.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: invalid-configuration
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: invalid-configuration
spec: {}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Password
metadata:
  name: subject
  namespace: invalid-configuration
spec:
  forProvider:
    length: 8
    minUpper: 6
    minLower: 6
  providerConfigRef: {kind: ClusterProviderConfig, name: "invalid-configuration"}
  writeConnectionSecretToRef: {name: password}
