apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: delete-creates-replacement
family: Leaks and races
symptom: After a refused edit, a delete makes a new external resource, and a restart leaks it
description: >-
  Upjet refuses an edit that needs a replacement, but hands that same diff to the delete, and
  Terraform then destroys and creates. The next reconcile would delete the new one too, but only
  the provider's memory has its name.
reports:
- crossplane/upjet#723
- crossplane/upjet#420

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: changes the triggers, which cannot change
  patch: resource
  with: {spec: {forProvider: {triggers: {version: "2"}}}}
- wait: resource.failsWith('requires replacing')
- say: makes a create hang once it has taken effect
  patch: config
  with: {spec: {faults: {create: {outcome: Hang, when: AfterApply}}}}
- wait: "!resource.gone()"
  lasting: 1s
  for: the provider to have the config
- say: deletes the resource
  delete: resource

signature:
- wait: orphans.size() == 1 && resource.deleting()
  for: the delete to make a new external resource
  absent: {if: resource.gone() && externals.size() == 0, because: the delete only deleted}
  found: the delete of ${resource.externalName()} has made ${orphans[0].externalName()}
- restart: provider
- wait: resource.gone()
- expect: externals.size() == 1
  found: after a restart the resource is gone, and the new external resource stays

remedy:
- say: deletes the external resource that nothing points to
  delete: orphans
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
    triggers: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
