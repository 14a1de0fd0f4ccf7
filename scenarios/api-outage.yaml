apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: api-outage
family: Errors that a provider meets
symptom: Every call fails, and a deletion waits
description: >-
  The cloud is down, and a deletion rightly waits for it. Connect comes first in each reconcile,
  so its error is the one that shows.
guard: true

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: makes every call fail
  patch: config
  with:
    spec:
      faults:
        connect: {outcome: Fail, error: ServiceUnavailable}
        observe: {outcome: Fail, error: ServiceUnavailable}
        create: {outcome: Fail, error: ServiceUnavailable}
        update: {outcome: Fail, error: ServiceUnavailable}
        delete: {outcome: Fail, error: ServiceUnavailable}
- wait: resource.failsWith('ServiceUnavailable')
- say: deletes the resource
  delete: resource

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('ServiceUnavailable') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: resource.gone()
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud

remedy:
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}
- wait: resource.gone()
  found: after the remedy the resource is gone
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
