# The cloud is down, and a deletion waits for it. Connect comes first, so its fault
# stands for all five.
# Play it with `repro run api-outage`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/api-outage/manifests.yaml
#   kubectl -n api-outage wait resource.null.repro.m/subject --for=condition=Ready
#   kubectl patch clusterproviderconfig api-outage --type=merge -p '{"spec":{"faults":{"connect":{"outcome":"Fail","error":"ServiceUnavailable"}}}}'
#   kubectl -n api-outage wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl -n api-outage delete resource.null.repro.m/subject --wait=false
#
# See it:
#   kubectl -n api-outage describe resource.null.repro.m/subject
#
# Remedy:
#   kubectl patch clusterproviderconfig api-outage --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n api-outage wait resource.null.repro.m/subject --for=delete --timeout=90s
apiVersion: v1
kind: Namespace
metadata:
  name: api-outage
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: api-outage
spec: {}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: api-outage
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: api-outage}
