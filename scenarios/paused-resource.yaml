apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: paused-resource
family: Namespaces that do not finish terminating
symptom: A paused resource holds its namespace, and says nothing
description: >-
  A paused resource is not deleted either. Its condition has no message, and the namespace's
  deletion takes the event that had one.
reports:
- crossplane/crossplane#4820
scales: true

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: annotates the resource with crossplane.io/paused
  patch: resources
  with: {metadata: {annotations: {crossplane.io/paused: "true"}}}
- wait: resource.paused()
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns
- wait: resource.deleting()
- save: {calls: cloudCalls.size()}
  optional: true

signature:
- wait: >-
    ns.is('NamespaceFinalizersRemaining') && resource.deleting() &&
    resources.all(r, r.paused())
  for: the namespace to stick on the pause
  lasting: sweep
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
  found: the namespace stays Terminating, and the resource says ${resource.condition('Synced')}
- expect: resource.condition('Synced').endsWith('ReconcilePaused')
  absent:
    because: the resource explains itself with ${resource.condition('Synced')}
- wait: events.size() == 0
  found: the condition has no message, and the namespace has no events
- expect: cloudCalls.size() == saved.calls
  optional: true
  found: the cloud was not called
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud

remedy:
- say: "sets pausedMessage: Explicit on the config"
  patch: config
  with: {spec: {pausedMessage: Explicit}}
- wait: resource.failsWith('crossplane.io/paused')
  for: Synced to name the annotation
- say: removes the annotation crossplane.io/paused
  patch: resources
  with: {metadata: {annotations: {crossplane.io/paused: null}}}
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
  track: Fixed # So that the pause is the only cause.
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
