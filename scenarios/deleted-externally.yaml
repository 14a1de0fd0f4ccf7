apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: deleted-externally
family: Errors that a provider meets
symptom: A resource says Ready after its external resource has been deleted
description: >-
  Someone deletes the external resource. The provider learns of that only when it next looks,
  which can be ten minutes later.

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
# The reconciles that trail a create can see the deletion by chance, so this tries again.
- repeat: 4
  until: resource.healthy() && externals.size() == 0
  steps:
  - wait: resource.healthy() && !external.gone()
    lasting: 3s
  - save: {old: resource.externalName()}
  - say: deletes the external resource, behind the provider's back
    delete: external
  - wait: externals.size() > 0 || !resource.healthy()
    atMost: 3s

signature:
- expect: resource.healthy() && externals.size() == 0
  absent: {because: the provider saw each of 4 deletions within 3 s}
  found: external resource ${saved.old} is gone, yet 3 s later the resource is Ready and Synced

remedy:
- say: annotates the resource, which starts a reconcile
  patch: resource
  with: {metadata: {annotations: {example.org/reconcile: now}}}
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
  found: the next reconcile made ${resource.externalName()} in place of ${saved.old}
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
