# A value in initProvider is meant to hold only at creation, as for a size that an autoscaler then
# owns. Late initialisation copies it to forProvider, where it is enforced.
#
# Play it with `repro run init-provider-reverts`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/init-provider-reverts/manifests.yaml
#   kubectl -n init-provider-reverts wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   id=$(kubectl -n init-provider-reverts get resource.null.repro.m.crossplane.io/subject -o jsonpath={.status.atProvider.id})
#   kubectl -n crossplane-system patch configmap "null-resource-$id" -p '{"data":{"tags":"{\"size\":\"5\"}"}}'
#   kubectl -n init-provider-reverts patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"example.org/reconcile":"first"}}}'
#
# See it:
#   kubectl -n init-provider-reverts get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n init-provider-reverts patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"forProvider":{"tags":null},"managementPolicies":["Observe","Create","Update","Delete"]}}'
#   kubectl -n init-provider-reverts wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   id=$(kubectl -n init-provider-reverts get resource.null.repro.m.crossplane.io/subject -o jsonpath={.status.atProvider.id})
#   kubectl -n crossplane-system patch configmap "null-resource-$id" -p '{"data":{"tags":"{\"size\":\"5\"}"}}'
#   kubectl -n init-provider-reverts patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"metadata":{"annotations":{"example.org/reconcile":"second"}}}'
#   kubectl -n init-provider-reverts wait resource.null.repro.m.crossplane.io/subject '--for=jsonpath={.status.atProvider.tags.size}=5' --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: init-provider-reverts
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: init-provider-reverts
spec: {}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: init-provider-reverts
spec:
  forProvider: {}
  initProvider:
    tags: {size: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "init-provider-reverts"}
