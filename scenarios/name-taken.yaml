apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: name-taken
family: State that goes wrong
symptom: The external name is lost, and each create says that the name is taken
description: >-
  The user picks a name that must be unique, but upjet learns the external name only from the
  create. The provider restarts before it has stored that, so it tries to create again, for ever.
reports:
- crossplane/upjet#632
- crossplane-contrib/provider-upjet-aws#1482

provoke:
- wait: externals.size() == 1
  lasting: 2s
- restart: provider

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('AlreadyExists') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: resource.healthy() && !external.gone()
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}

remedy:
- say: sets the external name to the name that is taken
  patch: resource
  with: {metadata: {annotations: {crossplane.io/external-name: "${Run}"}}}
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
  found: after the remedy the resource is Ready and Synced
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud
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
    name: ${Run}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
