# A paused resource is not deleted either. Its condition has no message, and the sweep
# takes the event that had one.
# Play it with `repro run paused-resource`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/paused-resource/manifests.yaml
#   kubectl -n paused-resource wait resource.null.repro.m/subject --for=condition=Ready
#   kubectl -n paused-resource annotate resource.null.repro.m/subject crossplane.io/paused=true
#   kubectl delete namespace paused-resource --wait=false
#
# See it:
#   kubectl wait namespace/paused-resource --for=condition=NamespaceFinalizersRemaining
#   kubectl -n paused-resource describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl patch clusterproviderconfig paused-resource --type=merge -p '{"spec":{"pausedMessage":"Explicit"}}'
#   kubectl -n paused-resource annotate resource.null.repro.m/subject crossplane.io/paused-
#   kubectl wait namespace/paused-resource --for=delete --timeout=90s
apiVersion: v1
kind: Namespace
metadata:
  name: paused-resource
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: paused-resource
spec:
  track: Fixed # So that the pause is the only cause.
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: paused-resource
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: paused-resource}
