# Connect crashes the provider at each start. The resources of every config then keep their last
# conditions.
#
# Play it with `repro run provider-crash`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/provider-crash/manifests.yaml
#   kubectl -n provider-crash wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/provider-crash --type=merge -p '{"spec":{"faults":{"connect":{"outcome":"Crash"}}}}'
#   kubectl -n provider-crash patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"forProvider":{"tags":{"version":"2"}}}}'
#
# See it:
#   kubectl -n provider-crash get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/provider-crash --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n provider-crash wait resource.null.repro.m.crossplane.io/subject '--for=jsonpath={.status.atProvider.tags.version}=2' --timeout=150s
#   kubectl -n provider-crash wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "provider-crash"}
