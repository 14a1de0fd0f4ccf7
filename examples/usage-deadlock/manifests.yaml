# The Composition has a Usage whose user is the composite itself. Deleted in the foreground, the
# composite waits for the Usage, and the Usage waits for its user. The garbage collector notices a
# new kind only every 30 s, and a Usage polls as often, so this takes a minute or more.
#
# Play it with `repro run usage-deadlock`, or with these commands.
# They need Crossplane core.
#
# Provoke it:
#   until kubectl apply -f examples/usage-deadlock/manifests.yaml; do sleep 1; done
#   kubectl -n usage-deadlock wait app.usage-deadlock.example.org/subject --for=condition=Ready --timeout=150s
#   kubectl -n usage-deadlock delete app.usage-deadlock.example.org/subject --cascade=foreground --wait=false
#
# See it:
#   kubectl -n usage-deadlock wait usage.protection.crossplane.io/app-uses-database --for=jsonpath={.metadata.deletionTimestamp} --timeout=150s
#   kubectl -n usage-deadlock get --ignore-not-found -o yaml app.usage-deadlock.example.org/subject
#
# Cure it:
#   kubectl -n usage-deadlock delete app.usage-deadlock.example.org/subject --wait=false
#   kubectl -n usage-deadlock wait resource.null.repro.m.crossplane.io/database --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: usage-deadlock
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: usage-deadlock
spec: {}
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: apps.usage-deadlock.example.org
spec:
  group: usage-deadlock.example.org
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - {name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: usage-deadlock
spec:
  compositeTypeRef: {apiVersion: "usage-deadlock.example.org/v1", kind: App}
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
          apiVersion: null.repro.m.crossplane.io/v1alpha1
          kind: Resource
          metadata:
            name: database
            labels: {repro.crossplane.io/run: "usage-deadlock"} # So that `repro clean` finds it.
          spec:
            forProvider: {tags: {version: "1"}}
            providerConfigRef: {kind: ClusterProviderConfig, name: "usage-deadlock"}
      - name: usage
        base:
          apiVersion: protection.crossplane.io/v1beta1
          kind: Usage
          metadata:
            name: app-uses-database
            labels: {repro.crossplane.io/run: "usage-deadlock"}
          spec:
            replayDeletion: true
            of: {apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, resourceRef: {name: database}}
            by: {apiVersion: "usage-deadlock.example.org/v1", kind: App, resourceRef: {name: subject}}
---
apiVersion: usage-deadlock.example.org/v1
kind: App
metadata:
  name: subject
  namespace: usage-deadlock
spec: {}
