# An input for `repro check`: a kind with asynchronous calls, on the Track of crossplane-runtime v2.4.
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  track: Unfixed
  faults:
    create: {delay: 1s}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: example
  namespace: default
spec:
  forProvider:
    tags: {team: a}
