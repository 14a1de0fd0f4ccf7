# The cloud refuses to delete the external resource, so the finalizer rightly stays.
#
# Play it with `repro run failing-delete`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/failing-delete/manifests.yaml
#   kubectl -n failing-delete wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl delete namespace/failing-delete --wait=false
#
# See it:
#   kubectl wait namespace/failing-delete --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n failing-delete wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n failing-delete get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/failing-delete --type=merge -p '{"spec":{"faults":null}}'
#   kubectl wait namespace/failing-delete --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: failing-delete
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: failing-delete
spec:
  track: Fixed # So that the delete is the only cause.
  faults:
    delete: {outcome: Fail, message: the resource is in use by another and cannot be deleted}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: failing-delete
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "failing-delete"}
