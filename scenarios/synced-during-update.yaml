apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: synced-during-update
family: Conditions that mislead
symptom: A resource says Synced while its update has not finished
description: >-
  While an async update runs, for an hour if need be, the resource says Synced=True.
reports:
- crossplane/crossplane-runtime#941
- crossplane/upjet#609

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: changes the resource's tags
  patch: resource
  with: {spec: {forProvider: {tags: {version: "2"}}}}
- wait: operations.exists(o, o == 'update')
  for: the update to start

signature:
- expect: resource.is('Synced') && !external.field('data.tags').contains('"2"')
  lasting: 3s
  absent:
    if: resource.condition('Synced').contains('ReconcilePending')
    because: during the update the resource says ${resource.condition('Synced')}
  found: once the update has started, the resource says ${resource.condition('Synced')}, while the cloud's tags are ${external.field('data.tags')}
# A pause overwrites Synced, so what follows it must be a new write.
- say: annotates the resource with crossplane.io/paused
  patch: resources
  with: {metadata: {annotations: {crossplane.io/paused: "true"}}}
- wait: resource.paused()
- say: removes the annotation, which forces a reconcile
  patch: resources
  with: {metadata: {annotations: {crossplane.io/paused: null}}}
- wait: "!resource.paused()"
- expect: resource.is('Synced') && !external.field('data.tags').contains('"2"')
  lasting: 3s
  absent:
    if: resource.condition('Synced').contains('ReconcilePending')
    because: during the update the resource says ${resource.condition('Synced')}
  found: again on a forced reconcile, the resource says ${resource.condition('Synced')}, while the cloud's tags are ${external.field('data.tags')}

remedy:
- say: "sets asyncCondition: ReconcilePending on the config"
  patch: config
  with: {spec: {asyncCondition: ReconcilePending}}
- wait: resource.condition('Synced').contains('ReconcilePending')
  found: with the toggle the resource says ${resource.condition('Synced')}
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}
- wait: external.field('data.tags').contains('"2"') && resource.field('status.atProvider.tags.version') == '2' && resource.healthy()
  for: the new tags to reach the cloud
  found: after the remedy the cloud has the new tags
- expect: operations.filter(o, o == 'update').size() == 1
  for: the provider's Update to have run once
  found: Update ran once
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
  faults:
    update: {outcome: Hang}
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
