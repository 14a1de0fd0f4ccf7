# A cloud that is eventually consistent says once that the external resource does not exist. The
# provider takes the deletion as done, and never asks again.
#
# Play it with `repro run false-not-found-leak`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/false-not-found-leak/manifests.yaml
#   kubectl -n false-not-found-leak wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n false-not-found-leak patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"crossplane.io/paused":"true"}}}'
#   kubectl -n false-not-found-leak wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/false-not-found-leak --type=merge -p '{"spec":{"faults":{"observe":{"outcome":"NotFound","times":1}}}}'
#   kubectl -n false-not-found-leak delete resource.null.repro.m.crossplane.io/subject --wait=false
#   kubectl -n false-not-found-leak patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"crossplane.io/paused":null}}}'
#
# See it:
#   kubectl -n false-not-found-leak wait resource.null.repro.m.crossplane.io/subject --for=delete --timeout=150s
#   kubectl -n false-not-found-leak get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n crossplane-system get configmaps -o 'jsonpath={.items[?(@.metadata.annotations.repro\.crossplane\.io/created-for=="false-not-found-leak/subject")].metadata.name}' | xargs kubectl -n crossplane-system delete configmap
apiVersion: v1
kind: Namespace
metadata:
  name: false-not-found-leak
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: false-not-found-leak
spec: {}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: false-not-found-leak
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "false-not-found-leak"}
