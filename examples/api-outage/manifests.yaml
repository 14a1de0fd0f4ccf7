# The cloud is down, and a deletion rightly waits for it. Connect comes first in each reconcile,
# so its error is the one that shows.
#
# Play it with `repro run api-outage`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/api-outage/manifests.yaml
#   kubectl -n api-outage wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/api-outage --type=merge -p '{"spec":{"faults":{"connect":{"error":"ServiceUnavailable","outcome":"Fail"},"create":{"error":"ServiceUnavailable","outcome":"Fail"},"delete":{"error":"ServiceUnavailable","outcome":"Fail"},"observe":{"error":"ServiceUnavailable","outcome":"Fail"},"update":{"error":"ServiceUnavailable","outcome":"Fail"}}}}'
#   kubectl -n api-outage wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n api-outage delete resource.null.repro.m.crossplane.io/subject --wait=false
#
# See it:
#   kubectl -n api-outage wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n api-outage get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/api-outage --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n api-outage wait resource.null.repro.m.crossplane.io/subject --for=delete --timeout=150s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: "api-outage"}
