apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: network-timeout
family: Errors that a provider meets
symptom: Connect waits, then times out
description: >-
  Each attempt to connect waits, and then times out.

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('connect failed') && resource.failsWith('NetworkTimeout') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: resource.is('Ready')
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}

remedy:
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
  found: after the remedy the resource is Ready and Synced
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
    connect: {delay: 500ms, outcome: Fail, error: NetworkTimeout}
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
