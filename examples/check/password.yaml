# An input for `repro check`: an async kind with a connection Secret.
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  faults:
    create: {delay: 1s} # As in a real cloud, a create takes a moment.
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Password
metadata:
  name: example
  namespace: default
spec:
  forProvider:
    length: 16
  writeConnectionSecretToRef: {name: password}
