# A resource that may not update its external resource reports success, though its spec and the
# cloud differ. No condition or metric shows the difference.
#
# Play it with `repro run observe-only-drift`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/observe-only-drift/manifests.yaml
#   kubectl -n observe-only-drift wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n observe-only-drift patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"managementPolicies":["Observe"]}}'
#   id=$(kubectl -n observe-only-drift get resource.null.repro.m.crossplane.io/subject -o jsonpath={.status.atProvider.id})
#   kubectl -n crossplane-system patch configmap "null-resource-$id" -p '{"data":{"tags":"{\"version\":\"drifted\"}"}}'
#   kubectl -n observe-only-drift patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"example.org/reconcile":"now"}}}'
#
# See it:
#   kubectl -n observe-only-drift wait resource.null.repro.m.crossplane.io/subject '--for=jsonpath={.status.atProvider.tags.version}=drifted' --timeout=150s
#   kubectl -n observe-only-drift wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n observe-only-drift get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n observe-only-drift patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"managementPolicies":["*"]}}'
#   kubectl -n observe-only-drift wait resource.null.repro.m.crossplane.io/subject '--for=jsonpath={.status.atProvider.tags.version}=1' --timeout=150s
#   kubectl -n observe-only-drift wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: observe-only-drift
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: observe-only-drift
spec: {}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: observe-only-drift
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "observe-only-drift"}
