# The usage finalizer of crossplane-runtime v2.5 cannot protect a usage that is gone, so
# it frees no namespace that is stuck already.
# Play it with `repro run stuck-after-upgrade`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/stuck-after-upgrade/manifests.yaml
#   kubectl -n stuck-after-upgrade wait resource.null.repro.m/subject --for=condition=Ready
#   usage=$(kubectl -n stuck-after-upgrade get providerconfigusages.repro.m -o name)
#   kubectl -n stuck-after-upgrade delete namespace/stuck-after-upgrade "$usage" --wait=false
#   kubectl -n stuck-after-upgrade wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl patch clusterproviderconfig stuck-after-upgrade --type=merge -p '{"spec":{"usageFinalizer":true}}'
#
# See it:
#   kubectl -n stuck-after-upgrade describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl patch clusterproviderconfig stuck-after-upgrade --type=merge -p '{"spec":{"track":"Fixed"}}'
#   kubectl wait namespace/stuck-after-upgrade --for=delete --timeout=90s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: stuck-after-upgrade}
