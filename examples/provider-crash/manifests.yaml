# Connect crashes the provider at each start. Its resources, of EVERY config, keep their
# last conditions.
# Play it with `repro run provider-crash`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/provider-crash/manifests.yaml
#   kubectl -n provider-crash wait resource.null.repro.m/subject --for=condition=Ready
#   kubectl patch clusterproviderconfig provider-crash --type=merge -p '{"spec":{"faults":{"connect":{"outcome":"Crash"}}}}'
#   kubectl -n provider-crash patch resource.null.repro.m/subject --type=merge -p '{"spec":{"forProvider":{"tags":{"version":"2"}}}}'
#
# See that it says Synced, with the old tags in its status:
#   kubectl -n provider-crash describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl patch clusterproviderconfig provider-crash --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n provider-crash wait resource.null.repro.m/subject --for=jsonpath={.status.atProvider.tags.version}=2 --timeout=90s
apiVersion: v1
kind: Namespace
metadata:
  name: provider-crash
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: provider-crash
spec: {}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: provider-crash
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: provider-crash}
