# The provider crashes after the cloud has made the external resource, and before its name is
# stored. Upstream then stops on purpose, so as not to make another.
#
# Play it with `repro run create-pending`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/create-pending/manifests.yaml
#
# See it:
#   kubectl -n create-pending wait id.random.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n create-pending get --ignore-not-found -o yaml id.random.repro.m.crossplane.io/subject
#
# Cure it:
#   id=$(kubectl -n crossplane-system get configmaps -o 'jsonpath={.items[?(@.metadata.annotations.repro\.crossplane\.io/created-for=="create-pending/subject")].data.id}')
#   kubectl -n create-pending annotate id.random.repro.m.crossplane.io/subject "crossplane.io/external-name=$id" crossplane.io/external-create-pending-
#   kubectl -n create-pending wait id.random.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "create-pending"}
