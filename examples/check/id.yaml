# An input for `repro check`: a kind with synchronous calls, which passes each check.
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  faults:
    delete: {delay: 500ms} # As in a real cloud, a delete takes a moment.
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: ID
metadata:
  name: example
  namespace: default
  annotations:
    uptest.upbound.io/update-parameter: '{"tags":{"team":"b"}}'
spec:
  forProvider:
    byteLength: 8
    tags: {team: a}
