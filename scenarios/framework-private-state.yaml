apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: framework-private-state
family: State that goes wrong
symptom: Upjet's Plugin Framework client drops the private state between calls
description: >-
  The Terraform provider keeps an ETag in private state, and the cloud wants it with each update.
  Upjet passes no private state on, so each update fails.
reports:
- crossplane/upjet#759

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: changes the resource's tags
  patch: resource
  with: {spec: {forProvider: {tags: {version: "2"}}}}

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('PreconditionRequired') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: external.field('data.tags').contains('"2"')
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}

remedy:
- say: turns conditional updates off
  patch: resource
  with: {spec: {forProvider: {conditionalUpdates: false}}}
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
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Pet
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    length: 4
    conditionalUpdates: true
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
