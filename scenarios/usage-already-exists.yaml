apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: usage-already-exists
family: Errors that a provider meets
symptom: Track does not find the usage in its cache, and its create conflicts on each reconcile
description: >-
  The provider's watch of usages is behind. Each Connect then tries to create a usage that exists,
  and fails.
reports:
- crossplane-contrib/provider-upjet-gcp#1002
needs:
  providerArgs: [--stock-wiring, --creation-grace-period=1s]

provoke:
- say: keeps the usage out of the provider's cache
  intercept: {verb: create, resource: providerconfigusages, lag: 1h, only: true}
- apply: manifests

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('cannot track ProviderConfig usage') && resource.failsWith('already exists') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: resource.healthy() && !external.gone()
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}

remedy:
- say: lets the watch catch up
  intercept: {}
- say: annotates the resource, which starts a reconcile
  patch: resource
  with: {metadata: {annotations: {example.org/reconcile: now}}}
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
