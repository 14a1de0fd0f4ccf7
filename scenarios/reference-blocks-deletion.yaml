apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: reference-blocks-deletion
family: State that goes wrong
symptom: A parent that is deleted before its child sticks, until the child is deleted too
description: >-
  A reference orders creation, and nothing orders deletion. The parent's delete fails for as long
  as the child exists. The child's own deletion is not blocked, since the runtime resolves no
  reference of a deleted resource.
reports:
- crossplane/crossplane-runtime#74
- crossplane/crossplane-runtime#62

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: creates a child that refers to it
  create:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    metadata:
      name: child
      namespace: ${Run}
    spec:
      forProvider:
        parentRef: {name: subject}
      providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
- wait: objects.get('Resource', 'child').healthy() && externals.size() == 2
- say: deletes the parent
  delete: resource

signature:
# The first backoff is a second, so a longer pause shows that it grows.
- wait: >-
    resource.failsWith('DependencyViolation') &&
    retryPauses.exists(pause, pause >= duration('1.9s'))
  for: the error to show, and to be retried with backoff
  absent:
    if: resource.gone()
    because: the call succeeded
  found: the resource says ${resource.condition('Synced')}
- found: its warning events show retries after pauses of ${retryPauses}

remedy:
- say: deletes the child
  delete: objects.get('Resource', 'child')
- wait: objects.get('Resource', 'child').gone()
- say: annotates the resource, which starts a reconcile
  patch: resource
  with: {metadata: {annotations: {example.org/reconcile: now}}}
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
