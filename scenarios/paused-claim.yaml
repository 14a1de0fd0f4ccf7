apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: paused-claim
family: With Crossplane itself
symptom: A paused claim holds its namespace
description: >-
  A paused claim is not deleted either, so its composite and the managed resource live on. The
  namespace names only a finalizer. Under Crossplane v2.4 the claim's own condition does say why.
reports:
- crossplane/crossplane#4820
needs:
  crossplane: true
watches:
- {apiVersion: "${Run}.example.org/v1", kind: XDatabase}
- {apiVersion: null.repro.crossplane.io/v1alpha1, kind: Resource}

provoke:
- wait: resource.healthy() && externals.size() == 1
  for: the claim to be Ready and Synced
- say: annotates the claim with crossplane.io/paused
  patch: resource
  with: {metadata: {annotations: {crossplane.io/paused: "true"}}}
- wait: resource.paused()
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns

signature:
- wait: ns.is('NamespaceFinalizersRemaining') && resource.deleting() && resource.paused()
  for: the namespace to stick on the claim
  lasting: sweep
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
  found: the namespace stays Terminating, and the claim says ${resource.condition('Synced')}
- expect: externals.size() == 1
  found: the external resource is still in the cloud

remedy:
- say: removes the annotation crossplane.io/paused
  patch: resource
  with: {metadata: {annotations: {crossplane.io/paused: null}}}
- wait: ns.gone()
  found: after the remedy the namespace is gone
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
spec: {}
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
spec: {}
