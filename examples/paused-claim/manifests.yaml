# A paused claim is not deleted either, so its composite and the managed resource live on. The
# namespace names only a finalizer. Under Crossplane v2.4 the claim's own condition does say why.
#
# Play it with `repro run paused-claim`, or with these commands.
# They need Crossplane core.
#
# Provoke it:
#   until kubectl apply -f examples/paused-claim/manifests.yaml; do sleep 1; done
#   kubectl -n paused-claim wait database.paused-claim.example.org/subject --for=condition=Ready --timeout=150s
#   kubectl -n paused-claim patch database.paused-claim.example.org/subject --type=merge -p '{"metadata":{"annotations":{"crossplane.io/paused":"true"}}}'
#   kubectl -n paused-claim wait database.paused-claim.example.org/subject --for=condition=Synced=False --timeout=150s
#   kubectl delete namespace/paused-claim --wait=false
#
# See it:
#   kubectl wait namespace/paused-claim --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n paused-claim wait database.paused-claim.example.org/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n paused-claim get --ignore-not-found -o yaml database.paused-claim.example.org/subject
#
# Cure it:
#   kubectl -n paused-claim patch database.paused-claim.example.org/subject --type=merge -p '{"metadata":{"annotations":{"crossplane.io/paused":null}}}'
#   kubectl wait namespace/paused-claim --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: paused-claim
---
apiVersion: repro.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: paused-claim
spec: {}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xdatabases.paused-claim.example.org
spec:
  group: paused-claim.example.org
  names: {kind: XDatabase, plural: xdatabases}
  claimNames: {kind: Database, plural: databases}
  versions:
  - {name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: paused-claim
spec:
  compositeTypeRef: {apiVersion: "paused-claim.example.org/v1", kind: XDatabase}
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef: {name: "function-repro"}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: database
        base:
          apiVersion: null.repro.crossplane.io/v1alpha1
          kind: Resource
          metadata:
            labels: {repro.crossplane.io/run: "paused-claim"} # So that `repro clean` finds it.
          spec:
            forProvider: {tags: {version: "1"}}
            providerConfigRef: {name: "paused-claim"}
---
apiVersion: paused-claim.example.org/v1
kind: Database
metadata:
  name: subject
  namespace: paused-claim
spec: {}
