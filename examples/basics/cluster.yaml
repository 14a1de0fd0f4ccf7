# The same in the cluster-scoped API.
apiVersion: repro.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: default
spec: {}
---
apiVersion: null.repro.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: example
spec:
  forProvider:
    tags: {team: a}
---
apiVersion: random.repro.crossplane.io/v1alpha1
kind: ID
metadata:
  name: example
spec:
  forProvider:
    byteLength: 8
---
apiVersion: random.repro.crossplane.io/v1alpha1
kind: Password
metadata:
  name: example
spec:
  forProvider:
    length: 20
  writeConnectionSecretToRef: {namespace: default, name: example-cluster-password}
---
apiVersion: random.repro.crossplane.io/v1alpha1
kind: Pet
metadata:
  name: example
spec:
  forProvider:
    length: 3
