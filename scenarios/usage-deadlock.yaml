apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: usage-deadlock
family: With Crossplane itself
symptom: A composite and its Usage wait for each other
description: >-
  The Composition has a Usage whose user is the composite itself. Deleted in the foreground, the
  composite waits for the Usage, and the Usage waits for its user. The garbage collector notices a
  new kind only every 30 s, and a Usage polls as often, so this takes a minute or more.
reports:
- crossplane/crossplane#5962
needs:
  crossplane: true
watches:
- {apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource}
- {apiVersion: protection.crossplane.io/v1beta1, kind: Usage}

provoke:
- wait: resource.healthy() && externals.size() == 1
  for: the composite to be Ready and Synced
- say: deletes the composite in the foreground
  delete: resource
  cascade: foreground

signature:
- wait: resource.deleting() && objects.get('Usage', 'app-uses-database').deleting()
  for: the composite and its Usage to wait for each other
  lasting: 10s
  absent: {if: resource.gone(), because: the composite was deleted}
  found: the composite keeps ${resource.field('metadata.finalizers')}, and its Usage keeps ${objects.get('Usage', 'app-uses-database').field('metadata.finalizers')}
- expect: externals.size() == 1
  found: the external resource is still in the cloud

remedy:
- say: deletes the composite again, now in the background
  delete: resource
- wait: resources.size() == 0
  within: 3m
  found: after the remedy the composite and all that it composed are gone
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
spec: {}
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
      - name: usage
        base:
          apiVersion: protection.crossplane.io/v1beta1
          kind: Usage
          metadata:
            name: app-uses-database
            labels: {repro.crossplane.io/run: "${Run}"}
          spec:
            replayDeletion: true
            of: {apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, resourceRef: {name: database}}
            by: {apiVersion: "${Run}.example.org/v1", kind: App, resourceRef: {name: subject}}
---
apiVersion: ${Run}.example.org/v1
kind: App
metadata:
  name: subject
  namespace: ${Run}
spec: {}
