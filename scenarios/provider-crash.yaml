apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: provider-crash
family: Errors that a provider meets
symptom: The provider crashes at each start, and its resources go on saying Synced
description: >-
  Connect crashes the provider at each start. The resources of every config then keep their last
  conditions.
needs:
  wholeCluster: it crashes the provider

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: makes Connect crash the provider
  patch: config
  with: {spec: {faults: {connect: {outcome: Crash}}}}
- wait: exits > 0
  absent: {if: resource.failsWith('connect failed'), because: the provider reports the error and runs on}
- save: {exits: exits}
- say: changes the resource's tags
  patch: resource
  with: {spec: {forProvider: {tags: {version: "2"}}}}
- wait: exits > saved.exits

signature:
- expect: resource.healthy() && !external.field('data.tags').contains('"2"')
  absent:
    if: "!resource.healthy()"
    because: the resource reports the crash with ${resource.condition('Synced')}
  found: after two crashes the resource still says ${resource.condition('Synced')}, while the cloud's tags are ${external.field('data.tags')}

remedy:
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}
- wait: external.field('data.tags').contains('"2"') && resource.field('status.atProvider.tags.version') == '2' && resource.healthy()
  for: the new tags to reach the cloud
  found: after the remedy the cloud has the new tags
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
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
