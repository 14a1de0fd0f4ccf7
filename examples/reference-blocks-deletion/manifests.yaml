# A reference orders creation, and nothing orders deletion. The parent's delete fails for as long
# as the child exists. The child's own deletion is not blocked, since the runtime resolves no
# reference of a deleted resource.
#
# Play it with `repro run reference-blocks-deletion`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/reference-blocks-deletion/manifests.yaml
#   kubectl -n reference-blocks-deletion wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   echo '{"apiVersion":"null.repro.m.crossplane.io/v1alpha1","kind":"Resource","metadata":{"name":"child","namespace":"reference-blocks-deletion"},"spec":{"forProvider":{"parentRef":{"name":"subject"}},"providerConfigRef":{"kind":"ClusterProviderConfig","name":"reference-blocks-deletion"}}}' | kubectl create -f -
#   kubectl -n reference-blocks-deletion wait resource.null.repro.m.crossplane.io/child --for=condition=Ready --timeout=150s
#   kubectl -n reference-blocks-deletion delete resource.null.repro.m.crossplane.io/subject --wait=false
#
# See it:
#   kubectl -n reference-blocks-deletion wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n reference-blocks-deletion get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n reference-blocks-deletion delete resource.null.repro.m.crossplane.io/child --wait=false
#   kubectl -n reference-blocks-deletion wait resource.null.repro.m.crossplane.io/child --for=delete --timeout=150s
#   kubectl -n reference-blocks-deletion annotate resource.null.repro.m.crossplane.io/subject example.org/reconcile=now || true
#   kubectl -n reference-blocks-deletion wait resource.null.repro.m.crossplane.io/subject --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: reference-blocks-deletion
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: reference-blocks-deletion
spec: {}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: reference-blocks-deletion
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "reference-blocks-deletion"}
