# The cloud returns a token once, from the create. A resource that adopts the external resource,
# as after a restore of the cluster, is Ready and has no token to publish.
#
# Play it with `repro run write-once-secret`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/write-once-secret/manifests.yaml
#   kubectl -n write-once-secret wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   echo '{"apiVersion":"null.repro.m.crossplane.io/v1alpha1","kind":"Resource","metadata":{"annotations":{"crossplane.io/external-name":"write-once-secret"},"name":"adopter","namespace":"write-once-secret"},"spec":{"forProvider":{"issueToken":true},"managementPolicies":["Observe"],"providerConfigRef":{"kind":"ClusterProviderConfig","name":"write-once-secret"},"writeConnectionSecretToRef":{"name":"adopted"}}}' | kubectl create -f -
#   kubectl -n write-once-secret wait resource.null.repro.m.crossplane.io/adopter --for=condition=Ready --timeout=150s
#
# See it:
#   kubectl -n write-once-secret get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n write-once-secret delete resource.null.repro.m.crossplane.io/adopter --wait=false
#   kubectl -n write-once-secret wait resource.null.repro.m.crossplane.io/adopter --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: write-once-secret
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: write-once-secret
spec: {}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: write-once-secret
spec:
  forProvider:
    name: write-once-secret
    issueToken: true
  writeConnectionSecretToRef: {name: original}
  providerConfigRef: {kind: ClusterProviderConfig, name: "write-once-secret"}
