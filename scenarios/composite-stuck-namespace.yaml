apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: composite-stuck-namespace
family: With Crossplane itself
symptom: The 403 of stuck-namespace, on a resource that a namespaced composite owns
description: >-
  The composite goes at once, and leaves its managed resource behind with no owner to show the
  error.
reports:
- crossplane/crossplane-runtime#1150
needs:
  crossplane: true
watches:
- {apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource}

provoke:
- wait: resource.healthy() && externals.size() == 1
  for: the composite to be Ready and Synced
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns
# The namespace controller takes kinds in random order. This step picks the unlucky one.
- say: deletes the usage now, as the namespace controller does if it takes usages first
  delete: usages

signature:
- wait: >-
    ns.is('NamespaceFinalizersRemaining') && resource.gone() &&
    objects.ofKind('Resource').exists(composed, composed.deleting() && composed.failsWith('is being terminated'))
  for: the namespace to stick on the 403
  lasting: sweep
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
  found: the composite is gone, and its resource says ${resources[0].condition('Synced')}
- expect: externals.size() == 1
  found: the external resource is still in the cloud

remedy:
- say: "sets track: Fixed on the config"
  patch: config
  with: {spec: {track: Fixed}}
- wait: ns.gone()
  found: after the remedy the namespace is gone
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: ${Run}
spec:
  track: Unfixed
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: apps.${Run}.example.org
spec:
  group: ${Run}.example.org
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - {name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: ${Run}
spec:
  compositeTypeRef: {apiVersion: "${Run}.example.org/v1", kind: App}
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
          apiVersion: null.repro.m.crossplane.io/v1alpha1
          kind: Resource
          metadata:
            name: database
            labels: {repro.crossplane.io/run: "${Run}"} # So that `repro clean` finds it.
          spec:
            forProvider: {tags: {version: "1"}}
            providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
---
apiVersion: ${Run}.example.org/v1
kind: App
metadata:
  name: subject
  namespace: ${Run}
spec: {}
