# While an async update runs, for an hour if need be, the resource says Synced=True.
# Play it with `repro run synced-during-update`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/synced-during-update/manifests.yaml
#   kubectl -n synced-during-update wait resource.null.repro.m/subject --for=condition=Ready
#   kubectl -n synced-during-update patch resource.null.repro.m/subject --type=merge -p '{"spec":{"forProvider":{"tags":{"version":"2"}}}}'
#
# See it:
#   until kubectl -n synced-during-update events | grep UpdatedExternalResource; do sleep 0.5; done
#   kubectl -n synced-during-update describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl patch clusterproviderconfig synced-during-update --type=merge -p '{"spec":{"asyncCondition":"ReconcilePending"}}'
#   kubectl -n synced-during-update wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl patch clusterproviderconfig synced-during-update --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n synced-during-update wait resource.null.repro.m/subject --for=jsonpath={.status.atProvider.tags.version}=2 --timeout=90s
#   kubectl -n synced-during-update wait resource.null.repro.m/subject --for=condition=Synced
apiVersion: v1
kind: Namespace
metadata:
  name: synced-during-update
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: synced-during-update
spec:
  faults:
    update: {outcome: Hang}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: synced-during-update
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: synced-during-update}
