apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: failing-delete
family: Namespaces that do not finish terminating
symptom: The cloud refuses a delete, so the namespace waits
description: >-
  The cloud refuses to delete the external resource, so the finalizer rightly stays.
reports:
- crossplane-contrib/provider-upjet-azure#18
scales: true
guard: true

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns

signature:
- wait: >-
    ns.is('NamespaceFinalizersRemaining') && resource.deleting() &&
    resources.all(r, r.failsWith('failed to delete the resource'))
  for: the namespace to stick on the failing delete
  lasting: sweep
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
  found: the namespace stays Terminating, and the resource says ${resource.condition('Synced')}
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud

remedy:
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}
- wait: ns.gone()
  found: after the remedy the namespace is gone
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
  track: Fixed # So that the delete is the only cause.
  faults:
    delete: {outcome: Fail, message: the resource is in use by another and cannot be deleted}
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
