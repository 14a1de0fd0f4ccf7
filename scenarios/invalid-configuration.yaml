apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: invalid-configuration
family: Errors that a provider meets
symptom: The API server takes a spec that the cloud refuses
description: >-
  The Password's minimums exceed its length. Only the cloud knows that rule.

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('failed to create the resource') && resource.failsWith('InvalidConfiguration') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: resource.is('Ready')
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}

remedy:
- say: corrects the Password's length to 16
  patch: resource
  with: {spec: {forProvider: {length: 16}}}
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
kind: Password
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    length: 8
    minUpper: 6
    minLower: 6
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
  writeConnectionSecretToRef: {name: password}
