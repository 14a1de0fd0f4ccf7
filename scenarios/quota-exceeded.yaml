apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: quota-exceeded
family: Errors that a provider meets
symptom: A create fails on a quota
description: >-
  The cloud refuses each create on a quota.

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('failed to create the resource') && resource.failsWith('QuotaExceeded') &&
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
    create: {outcome: Fail, error: QuotaExceeded}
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
