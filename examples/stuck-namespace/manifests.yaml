# Deleting the namespace deletes the resource's ProviderConfigUsage. The provider must make that
# again before it can delete the external resource, and a terminating namespace refuses every
# create.
#
# Play it with `repro run stuck-namespace`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/stuck-namespace/manifests.yaml
#   kubectl -n stuck-namespace wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   usage=$(kubectl -n stuck-namespace get providerconfigusages.repro.m.crossplane.io -o name)
#   kubectl -n stuck-namespace delete namespace/stuck-namespace "$usage" --wait=false
#
# See it:
#   kubectl wait namespace/stuck-namespace --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n stuck-namespace wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n stuck-namespace get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/stuck-namespace --type=merge -p '{"spec":{"track":"Fixed"}}'
#   kubectl wait namespace/stuck-namespace --for=delete --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "stuck-namespace"}
