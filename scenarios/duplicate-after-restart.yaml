apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: duplicate-after-restart
family: Leaks and races
symptom: A restart during an async create makes a second external resource
description: >-
  An async create keeps its result in memory alone, so after a crash it runs again.
reports:
- crossplane/upjet#561
- SAP/crossplane-provider-btp#767
needs:
  wholeCluster: it crashes the provider

provoke:
- wait: exits > 0
  absent: {if: resource.healthy(), because: the create finished with no crash}
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}

signature:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- expect: orphans.size() > 0
  lasting: 3s
  absent: {because: the resource has one external resource}
  found: one resource is Ready and Synced, and the cloud holds ${externals.size()} external resources for it

remedy:
- say: deletes the external resource that nothing points to
  delete: orphans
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
    create: {delay: 2s, outcome: Crash, when: AfterApply}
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
