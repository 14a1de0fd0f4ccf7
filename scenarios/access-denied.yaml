apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: access-denied
family: Errors that a provider meets
symptom: An update is denied while reads work, so the resource stays Ready
description: >-
  The credentials may read and create, but not update.

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: changes the resource's tags
  patch: resource
  with: {spec: {forProvider: {tags: {version: "2"}}}}

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('failed to update the resource') && resource.failsWith('AccessDenied') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: external.field('data.tags').contains('"2"')
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}
- expect: resource.is('Ready')
  found: the resource stays Ready, and the cloud's tags are ${external.field('data.tags')}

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
spec:
  faults:
    update: {outcome: Fail, error: AccessDenied}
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
