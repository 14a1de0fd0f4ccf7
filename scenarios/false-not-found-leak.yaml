apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: false-not-found-leak
family: Leaks and races
symptom: One false "not found" during a deletion releases the resource, and leaks
description: >-
  A cloud that is eventually consistent says once that the external resource does not exist. The
  provider takes the deletion as done, and never asks again.
reports:
- crossplane/upjet#304

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
  lasting: 2s
# The pause keeps any other reconcile from meeting the fault first.
- say: annotates the resource with crossplane.io/paused
  patch: resources
  with: {metadata: {annotations: {crossplane.io/paused: "true"}}}
- wait: resource.paused()
- say: makes the next read say 'not found'
  patch: config
  with: {spec: {faults: {observe: {outcome: NotFound, times: 1}}}}
- say: deletes the resource
  delete: resource
- wait: resource.deleting()
  lasting: 1s
- say: removes the annotation crossplane.io/paused
  patch: resources
  with: {metadata: {annotations: {crossplane.io/paused: null}}}

signature:
- wait: resource.gone()
- expect: externals.size() == 1
  lasting: 3s
  absent: {because: the external resource went with its resource}
  found: the resource is gone, and external resource ${externals[0].externalName()} stays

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
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
