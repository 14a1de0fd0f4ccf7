# A paused resource is not deleted either. Its condition has no message, and the namespace's
# deletion takes the event that had one.
#
# Play it with `repro run paused-resource`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/paused-resource/manifests.yaml
#   kubectl -n paused-resource wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n paused-resource patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"crossplane.io/paused":"true"}}}'
#   kubectl -n paused-resource wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl delete namespace/paused-resource --wait=false
#
# See it:
#   kubectl wait namespace/paused-resource --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n paused-resource wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n paused-resource get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/paused-resource --type=merge -p '{"spec":{"pausedMessage":"Explicit"}}'
#   kubectl -n paused-resource wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n paused-resource patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"crossplane.io/paused":null}}}'
#   kubectl wait namespace/paused-resource --for=delete --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "paused-resource"}
