# A ProviderConfig inside the namespace is swept with it, and the resource can no longer
# connect.
# Play it with `repro run config-swept`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/config-swept/manifests.yaml
#   kubectl -n config-swept wait resource.null.repro.m/subject --for=condition=Ready
#   usage=$(kubectl -n config-swept get providerconfigusages.repro.m -o name)
#   kubectl -n config-swept delete namespace/config-swept "$usage" providerconfig.repro.m/config-swept --wait=false
#
# See it:
#   kubectl -n config-swept wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl -n config-swept describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl -n config-swept patch resource.null.repro.m/subject --type=merge -p '{"spec":{"providerConfigRef":{"kind":"ClusterProviderConfig"}}}'
#   kubectl wait namespace/config-swept --for=delete --timeout=90s
apiVersion: v1
kind: Namespace
metadata:
  name: config-swept
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: config-swept
  namespace: config-swept
spec:
  track: Fixed
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: config-swept
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ProviderConfig, name: config-swept}
---
# For the remedy.
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: config-swept
spec:
  track: Fixed
