# However a usage has gone, upstream's Track cannot make it again in a terminating namespace.
#
# Play it with `repro run usage-missing`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/usage-missing/manifests.yaml
#   kubectl -n usage-missing wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   usage=$(kubectl -n usage-missing get providerconfigusages.repro.m.crossplane.io -o name)
#   kubectl -n usage-missing delete namespace/usage-missing "$usage" --wait=false
#   kubectl -n usage-missing patch "$usage" --type=merge -p '{"metadata":{"finalizers":null}}' || true
#
# See it:
#   kubectl wait namespace/usage-missing --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n usage-missing wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n usage-missing get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/usage-missing --type=merge -p '{"spec":{"track":"Fixed"}}'
#   kubectl wait namespace/usage-missing --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: usage-missing
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: usage-missing
spec:
  track: Stock
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: usage-missing
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "usage-missing"}
