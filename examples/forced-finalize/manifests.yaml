# The usual workaround for a stuck namespace removes the namespace alone. The resource stays
# stored, and its external resource stays too.
#
# Play it with `repro run forced-finalize`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/forced-finalize/manifests.yaml
#   kubectl -n forced-finalize wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   usage=$(kubectl -n forced-finalize get providerconfigusages.repro.m.crossplane.io -o name)
#   kubectl -n forced-finalize delete namespace/forced-finalize "$usage" --wait=false
#   kubectl -n forced-finalize patch "$usage" --type=merge -p '{"metadata":{"finalizers":null}}' || true
#   kubectl wait namespace/forced-finalize --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n forced-finalize wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   echo '{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"forced-finalize"}}' | kubectl replace --raw /api/v1/namespaces/forced-finalize/finalize -f -
#
# See it:
#   kubectl wait namespace/forced-finalize --for=delete --timeout=150s
#   kubectl -n forced-finalize get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   echo '{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"forced-finalize"}}' | kubectl create -f -
#   kubectl -n forced-finalize wait resource.null.repro.m.crossplane.io/subject --for=delete --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "forced-finalize"}
