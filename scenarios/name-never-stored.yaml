apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: name-never-stored
family: Leaks and races
symptom: Without the LateInitialize policy the external name is never stored, so a restart makes a duplicate
description: >-
  An async create ends after its reconcile has stored the annotations. The name is stored only
  with the next late initialisation, which these policies do not allow.
reports:
- crossplane/crossplane-runtime#850
- crossplane/crossplane#5918
- crossplane/upjet#531

provoke:
- wait: resource.healthy() && externals.size() == 1
  lasting: 3s

signature:
- expect: resource.externalName() == ''
  absent: {because: the external name was stored}
  found: the resource is Ready and Synced, and has no external name
- save: {first: "resource.field('status.atProvider.id')"}
- restart: provider
- wait: externals.size() == 2 && resource.healthy() && resource.field('status.atProvider.id') != saved.first
  for: the provider to make a second external resource
  found: after a restart the cloud holds ${externals.size()} external resources for it

remedy:
- say: allows LateInitialize
  patch: resource
  with: {spec: {managementPolicies: ["*"]}}
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
  found: with LateInitialize the external name is stored
- say: deletes the external resource that nothing points to
  delete: orphans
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
  managementPolicies: [Observe, Create, Update, Delete]
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
