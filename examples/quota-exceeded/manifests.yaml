# The cloud refuses each create on a quota.
#
# Play it with `repro run quota-exceeded`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/quota-exceeded/manifests.yaml
#
# See it:
#   kubectl -n quota-exceeded wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n quota-exceeded get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/quota-exceeded --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n quota-exceeded wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: quota-exceeded
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: quota-exceeded
spec:
  faults:
    create: {outcome: Fail, error: QuotaExceeded}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: quota-exceeded
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "quota-exceeded"}
