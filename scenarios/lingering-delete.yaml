apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: lingering-delete
family: Leaks and races
symptom: A delete takes effect later, and the resource lets go before it has
description: >-
  The cloud accepts the delete, and carries it out some time later. Upjet takes the accepted call
  as the end, and does not read again, so whatever waits for the resource goes on too early.
reports:
- crossplane/upjet#100

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
  lasting: 2s
- say: deletes the resource
  delete: resource

signature:
- wait: resource.gone()
- expect: externals.size() == 1
  lasting: 3s
  absent: {because: the external resource went before its resource}
  found: the resource is gone, and 3 s later its external resource still exists

remedy:
# No setting cures it. The Terraform provider's delete must wait for the cloud.
- wait: externals.size() == 0
  found: the external resource goes later, by itself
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
    deleteLag: 15s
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
