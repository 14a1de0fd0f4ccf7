# While an async update runs, for an hour if need be, the resource says Synced=True.
#
# Play it with `repro run synced-during-update`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/synced-during-update/manifests.yaml
#   kubectl -n synced-during-update wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n synced-during-update patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"forProvider":{"tags":{"version":"2"}}}}'
#   until kubectl -n synced-during-update events | grep UpdatedExternalResource; do sleep 0.5; done
#
# See it:
#   kubectl -n synced-during-update patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"crossplane.io/paused":"true"}}}'
#   kubectl -n synced-during-update wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n synced-during-update patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"crossplane.io/paused":null}}}'
#   kubectl -n synced-during-update get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/synced-during-update --type=merge -p '{"spec":{"asyncCondition":"ReconcilePending"}}'
#   kubectl -n synced-during-update wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/synced-during-update --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n synced-during-update wait resource.null.repro.m.crossplane.io/subject '--for=jsonpath={.status.atProvider.tags.version}=2' --timeout=150s
#   kubectl -n synced-during-update wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "synced-during-update"}
