apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: expired-credentials
family: Errors that a provider meets
symptom: The credentials have expired
description: >-
  The token in the credentials Secret has expired, so the provider cannot connect.

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('cannot extract credentials') && resource.failsWith('ExpiredCredentials') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: resource.is('Ready')
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}

remedy:
- say: rotates the Secret; nothing watches it, so the next retry finds it
  patch: objects.get('Secret', 'credentials')
  with: {stringData: {credentials: '{"token": "rotated"}'}}
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
  found: after the remedy the resource is Ready and Synced
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: v1
kind: Secret
metadata:
  annotations: {repro.crossplane.io/not-secret: "true"}
  name: credentials
  namespace: ${Run}
stringData:
  credentials: '{"token": "not-a-real-token", "expiresAt": "2020-01-01T00:00:00Z"}'
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: ${Run}
spec:
  credentials:
    source: Secret
    secretRef: {namespace: "${Run}", name: credentials}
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
