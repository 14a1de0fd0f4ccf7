# An async create keeps its result in memory alone, so after a crash it runs again.
#
# Play it with `repro run duplicate-after-restart`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/duplicate-after-restart/manifests.yaml
#   until kubectl -n crossplane-system get configmaps -o 'jsonpath={.items[?(@.metadata.annotations.repro\.crossplane\.io/created-for=="duplicate-after-restart/subject")].metadata.name}' | grep ' '; do sleep 0.5; done
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/duplicate-after-restart --type=merge -p '{"spec":{"faults":null}}'
#
# See it:
#   kubectl -n duplicate-after-restart wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n duplicate-after-restart get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kept=$(kubectl -n duplicate-after-restart get resource.null.repro.m.crossplane.io/subject -o jsonpath={.status.atProvider.id})
#   kubectl -n crossplane-system get configmaps -o 'jsonpath={.items[?(@.metadata.annotations.repro\.crossplane\.io/created-for=="duplicate-after-restart/subject")].metadata.name}' | tr ' ' '\n' | grep -v "$kept" | xargs kubectl -n crossplane-system delete configmap
#   kubectl -n duplicate-after-restart wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "duplicate-after-restart"}
