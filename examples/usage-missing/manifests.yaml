# However a usage has gone, upstream's Track cannot make it again in a terminating
# namespace.
# Play it with `repro run usage-missing`, or by hand:
#
# Provoke, giving the last two commands within 5 s:
#   kubectl apply -f examples/usage-missing/manifests.yaml
#   kubectl -n usage-missing wait resource.null.repro.m/subject --for=condition=Ready
#   usage=$(kubectl -n usage-missing get providerconfigusages.repro.m -o name)
#   kubectl -n usage-missing delete namespace/usage-missing "$usage" --wait=false
#   kubectl -n usage-missing patch "$usage" --type=merge -p '{"metadata":{"finalizers":null}}'
#
# See it:
#   kubectl -n usage-missing wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl -n usage-missing describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl patch clusterproviderconfig usage-missing --type=merge -p '{"spec":{"track":"Fixed"}}'
#   kubectl wait namespace/usage-missing --for=delete --timeout=90s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: usage-missing}
