# Someone deletes the external resource. The provider learns of that only when it next looks,
# which can be ten minutes later.
#
# Play it with `repro run deleted-externally`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/deleted-externally/manifests.yaml
#   kubectl -n deleted-externally wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   old=$(kubectl -n deleted-externally get resource.null.repro.m.crossplane.io/subject -o jsonpath={.status.atProvider.id})
#   kubectl -n crossplane-system delete configmap "null-resource-$old"
#
# See it:
#   kubectl -n deleted-externally get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n deleted-externally patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"example.org/reconcile":"now"}}}'
#   kubectl -n deleted-externally wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "deleted-externally"}
