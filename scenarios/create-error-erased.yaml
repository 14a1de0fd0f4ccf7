apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: create-error-erased
family: Conditions that mislead
symptom: A create takes effect and then fails, and the resource ends Ready with the error gone
description: >-
  Upjet keeps the ID of a create that has failed halfway. The next read finds the external
  resource, and clears each trace of the error from the conditions.
reports:
- crossplane/upjet#594
- crossplane-contrib/provider-upjet-aws#1982

provoke:
# Upjet drops the error if its cache is behind just then, so the create fails at a quiet moment.
- wait: resource.is('Synced') && resource.condition('Ready').contains('Creating')
  lasting: 2s
  for: the create to start
- say: makes the running create fail
  patch: config
  with: {spec: {faults: {create: {outcome: Fail, message: the last step of the create failed}}}}
- wait: seen.exists(c, c.contains('the last step of the create failed'))
  for: the create to fail

signature:
- wait: resource.healthy() && resource.is('LastAsyncOperation') && !external.gone()
  lasting: 3s
  absent:
    if: externals.size() == 0 && retryPauses.size() >= 5
    because: the error stays, and nothing was made
  found: the create failed, yet the resource says ${resource.condition('Synced')} and ${resource.condition('LastAsyncOperation')}

remedy:
# No setting cures it. Only the events and the provider's log still have the error.
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}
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
    create: {outcome: Hang, when: AfterApply}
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
