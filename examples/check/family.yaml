# An input for `repro check`: a parent, a child that selects it, an input Secret and a token
# that only the create returns.
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec: {}
---
apiVersion: v1
kind: Secret
metadata:
  name: input
  namespace: default
  annotations: {repro.crossplane.io/not-secret: "true"}
stringData:
  value: not-a-real-value
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: parent
  namespace: default
  labels: {role: parent}
spec:
  forProvider:
    name: ${Rand.RFC1123Subdomain}
    issueToken: true
  writeConnectionSecretToRef: {name: token}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: child
  namespace: default
spec:
  forProvider:
    parentSelector: {matchLabels: {role: parent}}
    payloadSecretRef: {name: input, key: value}
