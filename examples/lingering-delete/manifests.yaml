# The cloud accepts the delete, and carries it out some time later. Upjet takes the accepted call
# as the end, and does not read again, so whatever waits for the resource goes on too early.
#
# Play it with `repro run lingering-delete`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/lingering-delete/manifests.yaml
#   kubectl -n lingering-delete wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n lingering-delete delete resource.null.repro.m.crossplane.io/subject --wait=false
#
# See it:
#   kubectl -n lingering-delete wait resource.null.repro.m.crossplane.io/subject --for=delete --timeout=150s
#   kubectl -n lingering-delete get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
apiVersion: v1
kind: Namespace
metadata:
  name: lingering-delete
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: lingering-delete
spec:
  faults:
    deleteLag: 15s
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: lingering-delete
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "lingering-delete"}
