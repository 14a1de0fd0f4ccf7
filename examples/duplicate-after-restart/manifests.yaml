# An async create keeps its result in memory alone, so after a crash it runs again. This
# stops the provider for EVERY config.
# Play it with `repro run duplicate-after-restart`, or by hand:
#
# Provoke, lifting the fault once the provider has crashed:
#   kubectl apply -f examples/duplicate-after-restart/manifests.yaml
#   until kubectl -n crossplane-system get configmaps -o 'jsonpath={.items[?(@.metadata.annotations.repro\.crossplane\.io/created-for=="duplicate-after-restart/subject")].metadata.name}' | grep ' '; do sleep 0.5; done
#   kubectl patch clusterproviderconfig duplicate-after-restart --type=merge -p '{"spec":{"faults":null}}'
#
# See that two were made for one resource:
#   kubectl -n duplicate-after-restart wait resource.null.repro.m/subject --for=condition=Ready --timeout=90s
#   made=$(kubectl -n crossplane-system get configmaps -o 'jsonpath={.items[?(@.metadata.annotations.repro\.crossplane\.io/created-for=="duplicate-after-restart/subject")].metadata.name}')
#
# Remedy:
#   kept=$(kubectl -n duplicate-after-restart get resource.null.repro.m/subject -o jsonpath={.status.atProvider.id})
#   echo "$made" | tr ' ' '\n' | grep -v "$kept" | xargs kubectl -n crossplane-system delete configmap
apiVersion: v1
kind: Namespace
metadata:
  name: duplicate-after-restart
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: duplicate-after-restart
spec:
  faults:
    create: {delay: 2s, outcome: Crash, when: AfterApply}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: duplicate-after-restart
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: duplicate-after-restart}
