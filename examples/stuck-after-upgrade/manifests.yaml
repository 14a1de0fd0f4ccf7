# The usage finalizer of crossplane-runtime v2.5 cannot protect a usage that is gone, so the
# upgrade frees no namespace that is stuck already.
#
# Play it with `repro run stuck-after-upgrade`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/stuck-after-upgrade/manifests.yaml
#   kubectl -n stuck-after-upgrade wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   usage=$(kubectl -n stuck-after-upgrade get providerconfigusages.repro.m.crossplane.io -o name)
#   kubectl -n stuck-after-upgrade delete namespace/stuck-after-upgrade "$usage" --wait=false
#   kubectl -n stuck-after-upgrade patch "$usage" --type=merge -p '{"metadata":{"finalizers":null}}' || true
#   kubectl wait namespace/stuck-after-upgrade --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n stuck-after-upgrade wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/stuck-after-upgrade --type=merge -p '{"spec":{"usageFinalizer":true}}'
#
# See it:
#   kubectl wait namespace/stuck-after-upgrade --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n stuck-after-upgrade wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n stuck-after-upgrade get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/stuck-after-upgrade --type=merge -p '{"spec":{"track":"Fixed"}}'
#   kubectl wait namespace/stuck-after-upgrade --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: stuck-after-upgrade
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: stuck-after-upgrade
spec:
  track: Unfixed
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: stuck-after-upgrade
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "stuck-after-upgrade"}
