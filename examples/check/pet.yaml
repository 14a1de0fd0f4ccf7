# An input for `repro check`: a kind on upjet's Plugin Framework client.
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  faults:
    create: {delay: 1s} # As in a real cloud, a create takes a moment.
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Pet
metadata:
  name: example
  namespace: default
  annotations:
    uptest.upbound.io/update-parameter: '{"tags":{"team":"b"}}'
spec:
  forProvider:
    length: 5
    tags: {team: a}
