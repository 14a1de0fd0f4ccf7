# The claim deletes its composite in the foreground, and the cloud refuses to delete a composed
# resource. Only that resource shows the error. The garbage collector notices a new kind only
# every 30 s, so this can take as long.
#
# Play it with `repro run claim-hides-failing-delete`, or with these commands.
# They need Crossplane core.
#
# Provoke it:
#   until kubectl apply -f examples/claim-hides-failing-delete/manifests.yaml; do sleep 1; done
#   kubectl -n claim-hides-failing-delete wait database.claim-hides-failing-delete.example.org/subject --for=condition=Ready --timeout=150s
#   kubectl -n claim-hides-failing-delete delete database.claim-hides-failing-delete.example.org/subject --wait=false
#
# See it:
#   kubectl -n claim-hides-failing-delete get --ignore-not-found -o yaml database.claim-hides-failing-delete.example.org/subject
#
# Cure it:
#   kubectl patch providerconfig.repro.crossplane.io/claim-hides-failing-delete --type=merge -p '{"spec":{"faults":null}}'
#   kubectl -n claim-hides-failing-delete wait database.claim-hides-failing-delete.example.org/subject --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: claim-hides-failing-delete
---
apiVersion: repro.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: claim-hides-failing-delete
spec:
  faults:
    delete: {outcome: Fail, message: the resource is in use by another and cannot be deleted}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xdatabases.claim-hides-failing-delete.example.org
spec:
  group: claim-hides-failing-delete.example.org
  names: {kind: XDatabase, plural: xdatabases}
  claimNames: {kind: Database, plural: databases}
  versions:
  - {name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: claim-hides-failing-delete
spec:
  compositeTypeRef: {apiVersion: "claim-hides-failing-delete.example.org/v1", kind: XDatabase}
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
            labels: {repro.crossplane.io/run: "claim-hides-failing-delete"} # So that `repro clean` finds it.
          spec:
            forProvider: {tags: {version: "1"}}
            providerConfigRef: {name: "claim-hides-failing-delete"}
---
apiVersion: claim-hides-failing-delete.example.org/v1
kind: Database
metadata:
  name: subject
  namespace: claim-hides-failing-delete
spec:
  compositeDeletePolicy: Foreground
