# Upjet keeps the ID of a create that has failed halfway. The next read finds the external
# resource, and clears each trace of the error from the conditions.
#
# Play it with `repro run create-error-erased`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/create-error-erased/manifests.yaml
#   kubectl -n create-error-erased wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced --timeout=150s
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/create-error-erased --type=merge -p '{"spec":{"faults":{"create":{"message":"the last step of the create failed","outcome":"Fail"}}}}'
#
# See it:
#   kubectl -n create-error-erased wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n create-error-erased wait resource.null.repro.m.crossplane.io/subject --for=condition=LastAsyncOperation --timeout=150s
#   kubectl -n create-error-erased get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/create-error-erased --type=merge -p '{"spec":{"faults":null}}'
apiVersion: v1
kind: Namespace
metadata:
  name: create-error-erased
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: create-error-erased
spec:
  faults:
    create: {outcome: Hang, when: AfterApply}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: create-error-erased
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "create-error-erased"}
