apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: framework-needless-replace
family: State that goes wrong
symptom: A replacement is demanded for a field that the user never set
description: >-
  A newer Terraform provider has added a field with a default, whose change needs a replacement.
  An older external resource lacks it. Upjet plans before it late-initialises, so it demands that
  replacement for ever.
reports:
- crossplane/upjet#725

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: makes the external resource one from before the field separator existed
  patch: external
  with: {data: {separator: null}}
- say: takes the field out of the spec too
  patch: resource
  with: {spec: {forProvider: {separator: null}}}

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('require resource replacement') && resource.failsWith('separator') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: resource.field('spec.forProvider.separator') != '' && external.field('data.separator') != ''
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}

remedy:
- say: gives the external resource the default, as a migration would
  patch: external
  with: {data: {separator: "-"}}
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
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Pet
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    length: 4
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
