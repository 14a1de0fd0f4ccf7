# The provider crashes after the cloud has made the resource, and before its name is
# stored. This stops the provider for EVERY config.
# Play it with `repro run create-pending`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/create-pending/manifests.yaml
#
# See it, once the provider is back:
#   kubectl -n create-pending wait id.random.repro.m/subject --for=condition=Synced=False --timeout=90s
#   kubectl -n create-pending describe id.random.repro.m/subject
#
# Remedy:
#   id=$(kubectl -n crossplane-system get configmaps -o 'jsonpath={.items[?(@.metadata.annotations.repro\.crossplane\.io/created-for=="create-pending/subject")].data.id}')
#   kubectl -n create-pending annotate id.random.repro.m/subject "crossplane.io/external-name=$id" crossplane.io/external-create-pending-
#   kubectl -n create-pending wait id.random.repro.m/subject --for=condition=Ready
apiVersion: v1
kind: Namespace
metadata:
  name: create-pending
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: create-pending
spec:
  faults:
    create: {outcome: Crash, when: AfterApply}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: ID
metadata:
  name: subject
  namespace: create-pending
spec:
  forProvider:
    byteLength: 8
  providerConfigRef: {kind: ClusterProviderConfig, name: create-pending}
