apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: usage-denied
family: Errors that a provider meets
symptom: An RBAC refusal of the usage fails Connect, as it should
description: >-
  The provider may not create usages, and the usage of a deleted resource is gone. That must show
  as an error. A fix for stuck-namespace that swallows every error of Track loses this. It edits
  the provider's role, which has this name only on the private control plane.
reports:
- crossplane/crossplane-runtime#1150
guard: true
needs:
  wholeCluster: it takes a right away from the provider

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: takes away the provider's right to create usages
  patch: outside('rbac.authorization.k8s.io/v1', 'ClusterRole', '', 'provider-repro')
  with:
    rules:
    - {apiGroups: [repro.m.crossplane.io], resources: [providerconfigusages], verbs: [get, list, watch, update, patch]}
    - {apiGroups: [repro.m.crossplane.io], resources: [providerconfigs, clusterproviderconfigs, "*/status", "*/finalizers"], verbs: ["*"]}
    - apiGroups: ["", apiextensions.k8s.io, repro.crossplane.io, null.repro.crossplane.io, null.repro.m.crossplane.io, random.repro.crossplane.io, random.repro.m.crossplane.io]
      resources: ["*"]
      verbs: ["*"]
- delete: usages
- patch: usages
  with: {metadata: {finalizers: null}}
- wait: usages.size() == 0
  lasting: 1s
- say: deletes the resource
  delete: resource

signature:
- wait: resource.deleting() && resource.failsWith('cannot create resource "providerconfigusages"')
  for: the refusal to show
  lasting: 3s
  absent: {if: resource.gone(), because: the provider went on though RBAC refused the usage}
  found: the resource says ${resource.condition('Synced')}
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud

remedy:
- say: gives the right back
  patch: outside('rbac.authorization.k8s.io/v1', 'ClusterRole', '', 'provider-repro')
  with:
    rules:
    - {apiGroups: [repro.m.crossplane.io], resources: [providerconfigusages], verbs: ["*"]}
    - {apiGroups: [repro.m.crossplane.io], resources: [providerconfigs, clusterproviderconfigs, "*/status", "*/finalizers"], verbs: ["*"]}
    - apiGroups: ["", apiextensions.k8s.io, repro.crossplane.io, null.repro.crossplane.io, null.repro.m.crossplane.io, random.repro.crossplane.io, random.repro.m.crossplane.io]
      resources: ["*"]
      verbs: ["*"]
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
spec:
  track: Stock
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
