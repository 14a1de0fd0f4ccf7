# Someone deletes the external resource. The provider learns of it only at its next
# Observe.
# Play it with `repro run deleted-externally`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/deleted-externally/manifests.yaml
#   kubectl -n deleted-externally wait resource.null.repro.m/subject --for=condition=Ready
#   old=$(kubectl -n deleted-externally get resource.null.repro.m/subject -o jsonpath={.status.atProvider.id})
#   kubectl -n crossplane-system delete configmap "null-resource-$old"
#
# See it:
#   kubectl -n deleted-externally get resource.null.repro.m/subject
#
# Remedy, or wait for the poll:
#   kubectl -n deleted-externally annotate resource.null.repro.m/subject example.org/reconcile=now
#   kubectl -n deleted-externally get resource.null.repro.m/subject
apiVersion: v1
kind: Namespace
metadata:
  name: deleted-externally
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: deleted-externally
spec: {}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: deleted-externally
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: deleted-externally}
