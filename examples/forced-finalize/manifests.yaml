# The usual workaround for a stuck namespace removes the namespace alone. The resource
# stays stored, and its external resource stays too.
# Play it with `repro run forced-finalize`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/forced-finalize/manifests.yaml
#   kubectl -n forced-finalize wait resource.null.repro.m/subject --for=condition=Ready
#   usage=$(kubectl -n forced-finalize get providerconfigusages.repro.m -o name)
#   kubectl -n forced-finalize delete namespace/forced-finalize "$usage" --wait=false
#   kubectl -n forced-finalize wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl wait namespace/forced-finalize --for=condition=NamespaceFinalizersRemaining
#   kubectl patch namespace forced-finalize --dry-run=client -o json --type=merge -p '{"metadata":{"resourceVersion":null},"spec":{"finalizers":null}}' | kubectl replace --raw /api/v1/namespaces/forced-finalize/finalize -f -
#
# See it:
#   kubectl wait namespace/forced-finalize --for=delete --timeout=90s
#   kubectl -n forced-finalize get resource.null.repro.m/subject
#
# Remedy:
#   kubectl create namespace forced-finalize
#   kubectl -n forced-finalize wait resource.null.repro.m/subject --for=delete --timeout=90s
apiVersion: v1
kind: Namespace
metadata:
  name: forced-finalize
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: forced-finalize
spec:
  track: Unfixed
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: forced-finalize
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: forced-finalize}
