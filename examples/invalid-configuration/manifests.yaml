# The Password's minimums exceed its length. Only the backend knows that rule.
# Play it with `repro run invalid-configuration`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/invalid-configuration/manifests.yaml
#
# See it:
#   kubectl -n invalid-configuration wait password.random.repro.m/subject --for=condition=Synced=False
#   kubectl -n invalid-configuration describe password.random.repro.m/subject
#
# Remedy:
#   kubectl -n invalid-configuration patch password.random.repro.m/subject --type=merge -p '{"spec":{"forProvider":{"length":16}}}'
#   kubectl -n invalid-configuration wait password.random.repro.m/subject --for=condition=Ready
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
  providerConfigRef: {kind: ClusterProviderConfig, name: invalid-configuration}
  writeConnectionSecretToRef: {name: password}
