# One resource of each kind, on a healthy provider. Resources that name no config
# use the ClusterProviderConfig called default.
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec: {}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: example
  namespace: default
spec:
  forProvider:
    triggers: {fixed: at creation}
    tags: {team: a}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: ID
metadata:
  name: example
  namespace: default
spec:
  forProvider:
    byteLength: 8
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Password
metadata:
  name: example
  namespace: default
spec:
  forProvider:
    length: 20
  writeConnectionSecretToRef: {name: example-password}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Pet
metadata:
  name: example
  namespace: default
spec:
  forProvider:
    length: 3
