# The credentials may read and create, but not update.
#
# Play it with `repro run access-denied`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/access-denied/manifests.yaml
#   kubectl -n access-denied wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n access-denied patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"forProvider":{"tags":{"version":"2"}}}}'
#
# See it:
#   kubectl -n access-denied wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n access-denied get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/access-denied --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n access-denied wait resource.null.repro.m.crossplane.io/subject '--for=jsonpath={.status.atProvider.tags.version}=2' --timeout=150s
#   kubectl -n access-denied wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "access-denied"}
