# Each attempt to connect waits, and then times out.
#
# Play it with `repro run network-timeout`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/network-timeout/manifests.yaml
#
# See it:
#   kubectl -n network-timeout wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n network-timeout get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/network-timeout --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n network-timeout wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "network-timeout"}
