apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: claim-hides-failing-delete
family: With Crossplane itself
symptom: A claim hangs in its deletion, and does not say that a composed resource fails
description: >-
  The claim deletes its composite in the foreground, and the cloud refuses to delete a composed
  resource. Only that resource shows the error. The garbage collector notices a new kind only
  every 30 s, so this can take as long.
reports:
- crossplane/crossplane#5416
- crossplane/crossplane#3668
needs:
  crossplane: true
watches:
- {apiVersion: "${Run}.example.org/v1", kind: XDatabase}
- {apiVersion: null.repro.crossplane.io/v1alpha1, kind: Resource}

provoke:
- wait: resource.healthy() && externals.size() == 1
  for: the claim to be Ready and Synced
- say: deletes the claim
  delete: resource

signature:
- wait: resource.deleting() && objects.ofKind('Resource').exists(composed, composed.failsWith('failed to delete the resource'))
  for: the composed resource's delete to fail
  absent: {if: resource.gone(), because: the claim was deleted}
- expect: resource.deleting() && !resource.condition('Synced').contains('in use') && !resource.condition('Ready').contains('in use')
  lasting: 3s
  absent: {because: the claim has gone or names the error}
  found: the composed resource's delete fails, and the claim says only ${resource.condition('Ready')} and ${resource.condition('Synced')}
- expect: externals.size() == 1
  found: the external resource is still in the cloud

remedy:
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}
- wait: resource.gone()
  found: after the remedy the claim is gone
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: repro.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: ${Run}
spec:
  faults:
    delete: {outcome: Fail, message: the resource is in use by another and cannot be deleted}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xdatabases.${Run}.example.org
spec:
  group: ${Run}.example.org
  names: {kind: XDatabase, plural: xdatabases}
  claimNames: {kind: Database, plural: databases}
  versions:
  - {name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: ${Run}
spec:
  compositeTypeRef: {apiVersion: "${Run}.example.org/v1", kind: XDatabase}
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef: {name: "${Function}"}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: database
        base:
          apiVersion: null.repro.crossplane.io/v1alpha1
          kind: Resource
          metadata:
            labels: {repro.crossplane.io/run: "${Run}"} # So that `repro clean` finds it.
          spec:
            forProvider: {tags: {version: "1"}}
            providerConfigRef: {name: "${Run}"}
---
apiVersion: ${Run}.example.org/v1
kind: Database
metadata:
  name: subject
  namespace: ${Run}
spec:
  compositeDeletePolicy: Foreground
