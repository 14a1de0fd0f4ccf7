apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: init-provider-reverts
family: State that goes wrong
symptom: Values in initProvider are late-initialised, and then undo changes from outside
description: >-
  A value in initProvider is meant to hold only at creation, as for a size that an autoscaler then
  owns. Late initialisation copies it to forProvider, where it is enforced.
reports:
- crossplane-contrib/provider-upjet-aws#1469
- crossplane-contrib/provider-upjet-aws#1260

provoke:
- wait: resource.healthy() && externals.size() == 1
  lasting: 2s
- say: changes the size from outside, as an autoscaler would
  patch: externals
  with: {data: {tags: '{"size":"5"}'}}
- say: annotates the resource, which starts a reconcile
  patch: resource
  with: {metadata: {annotations: {example.org/reconcile: first}}}

signature:
- wait: externals[0].field('data.tags').contains('"1"')
  for: the provider to undo the change
  absent:
    if: resource.field('spec.forProvider.tags') == '' && resource.field('status.atProvider.tags.size') == '5'
    because: the change from outside stays
  found: forProvider now has the tags ${resource.field('spec.forProvider.tags')}, and the size is 1 again

remedy:
- say: takes LateInitialize out of the policies, and the tags out of forProvider
  patch: resource
  with: {spec: {managementPolicies: [Observe, Create, Update, Delete], forProvider: {tags: null}}}
- wait: resource.healthy()
  lasting: 1s
- say: changes the size from outside again
  patch: externals
  with: {data: {tags: '{"size":"5"}'}}
- say: annotates the resource, which starts a reconcile
  patch: resource
  with: {metadata: {annotations: {example.org/reconcile: second}}}
- wait: resource.field('status.atProvider.tags.size') == '5' && externals[0].field('data.tags').contains('"5"')
  lasting: 3s
  found: after the remedy the change from outside stays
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
  forProvider: {}
  initProvider:
    tags: {size: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
