# Crossplane's webhook refuses the deletion of a resource that a Usage protects. That is as
# designed, but nothing in the stuck namespace shows where the Usage is.
#
# Play it with `repro run usage-holds-namespace`, or with these commands.
# They need Crossplane core.
#
# Provoke it:
#   kubectl apply -f examples/usage-holds-namespace/manifests.yaml
#   kubectl -n usage-holds-namespace wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n usage-holds-namespace-platform wait usage.protection.crossplane.io/keep --for=condition=Ready --timeout=150s
#   kubectl delete namespace/usage-holds-namespace --wait=false
#
# See it:
#   kubectl wait namespace/usage-holds-namespace --for=condition=NamespaceDeletionContentFailure --timeout=150s
#   kubectl -n usage-holds-namespace get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n usage-holds-namespace-platform delete usage.protection.crossplane.io/keep --wait=false
#   kubectl wait namespace/usage-holds-namespace --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: usage-holds-namespace
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: usage-holds-namespace
spec:
  track: FixedUnguarded # So that the Usage is the only cause.
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: usage-holds-namespace
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "usage-holds-namespace"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: usage-holds-namespace-platform
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: reports
  namespace: usage-holds-namespace-platform
spec:
  forProvider: {}
  providerConfigRef: {kind: ClusterProviderConfig, name: "usage-holds-namespace"}
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  name: keep
  namespace: usage-holds-namespace-platform
spec:
  by:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    resourceRef: {name: reports}
  of:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    resourceRef: {namespace: "usage-holds-namespace", name: subject}
