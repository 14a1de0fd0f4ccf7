# The namespace sweep deletes a resource's ProviderConfigUsage. Connect must make it
# again, the terminating namespace refuses, and the resource is never deleted.
# Play it with `repro run stuck-namespace`, or by hand:
#
# Provoke, deleting the usage as a sweep does that comes to it first:
#   kubectl apply -f examples/stuck-namespace/manifests.yaml
#   kubectl -n stuck-namespace wait resource.null.repro.m/subject --for=condition=Ready
#   usage=$(kubectl -n stuck-namespace get providerconfigusages.repro.m -o name)
#   kubectl -n stuck-namespace delete namespace/stuck-namespace "$usage" --wait=false
#
# See it:
#   kubectl -n stuck-namespace wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl -n stuck-namespace describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl patch clusterproviderconfig stuck-namespace --type=merge -p '{"spec":{"track":"Fixed"}}'
#   kubectl wait namespace/stuck-namespace --for=delete --timeout=90s
apiVersion: v1
kind: Namespace
metadata:
  name: stuck-namespace
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: stuck-namespace
spec:
  track: Unfixed
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: stuck-namespace
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: stuck-namespace}
