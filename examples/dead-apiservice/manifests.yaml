# An APIService with no endpoints fails discovery. Until it is removed, no namespace in the
# cluster can finish terminating.
#
# Play it with `repro run dead-apiservice`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/dead-apiservice/manifests.yaml
#   kubectl -n dead-apiservice wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl delete namespace/dead-apiservice --wait=false
#
# See it:
#   kubectl wait namespace/dead-apiservice --for=condition=NamespaceDeletionDiscoveryFailure --timeout=150s
#   kubectl -n dead-apiservice get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl delete apiservice.apiregistration.k8s.io/v1.dead-apiservice.example.org --wait=false
#   kubectl wait namespace/dead-apiservice --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: dead-apiservice
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: dead-apiservice
spec:
  track: Fixed # So that the APIService is the only cause.
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: dead-apiservice
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "dead-apiservice"}
---
apiVersion: v1
kind: Service
metadata:
  name: nobody
  namespace: dead-apiservice
spec:
  ports: [{port: 443}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1.dead-apiservice.example.org
spec:
  group: dead-apiservice.example.org
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  service: {namespace: "dead-apiservice", name: nobody}
