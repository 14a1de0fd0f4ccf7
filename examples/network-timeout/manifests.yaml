# Each Connect waits, and then times out.
# Play it with `repro run network-timeout`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/network-timeout/manifests.yaml
#
# See it:
#   kubectl -n network-timeout wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl -n network-timeout describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl patch clusterproviderconfig network-timeout --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n network-timeout wait resource.null.repro.m/subject --for=condition=Ready
apiVersion: v1
kind: Namespace
metadata:
  name: network-timeout
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: network-timeout
spec:
  faults:
    connect: {delay: 500ms, outcome: Fail, error: NetworkTimeout}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: network-timeout
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: network-timeout}
