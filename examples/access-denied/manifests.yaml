# The credentials may read and create, but not update.
# Play it with `repro run access-denied`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/access-denied/manifests.yaml
#   kubectl -n access-denied wait resource.null.repro.m/subject --for=condition=Ready
#   kubectl -n access-denied patch resource.null.repro.m/subject --type=merge -p '{"spec":{"forProvider":{"tags":{"version":"2"}}}}'
#
# See it:
#   kubectl -n access-denied wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl -n access-denied describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl patch clusterproviderconfig access-denied --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n access-denied wait resource.null.repro.m/subject --for=jsonpath={.status.atProvider.tags.version}=2 --timeout=90s
apiVersion: v1
kind: Namespace
metadata:
  name: access-denied
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: access-denied
spec:
  faults:
    update: {outcome: Fail, error: AccessDenied}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: access-denied
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: access-denied}
