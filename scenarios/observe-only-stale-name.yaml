apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: observe-only-stale-name
family: State that goes wrong
symptom: An Observe-only resource ignores a changed external name until a restart
description: >-
  Upjet reads the external name only when it has no Terraform state in memory. After that it goes
  on reading the old external resource.
reports:
- crossplane-contrib/provider-upjet-aws#1843

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: creates a resource that only observes the first
  create:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    metadata:
      name: observer
      namespace: ${Run}
      annotations: {crossplane.io/external-name: "${Run}-a"}
    spec:
      forProvider: {}
      managementPolicies: [Observe]
      providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
- wait: objects.get('Resource', 'observer').healthy()
- say: points it at the second
  patch: objects.get('Resource', 'observer')
  with: {metadata: {annotations: {crossplane.io/external-name: "${Run}-b"}}}

signature:
# A provider that is merely slow shows the old name too, so a whole reconcile must be seen first.
- say: annotates the observer with crossplane.io/paused
  patch: objects.get('Resource', 'observer')
  with: {metadata: {annotations: {crossplane.io/paused: "true"}}}
- wait: objects.get('Resource', 'observer').paused()
- say: removes the annotation, which forces a reconcile
  patch: objects.get('Resource', 'observer')
  with: {metadata: {annotations: {crossplane.io/paused: null}}}
- wait: objects.get('Resource', 'observer').healthy()
- expect: objects.get('Resource', 'observer').healthy() && objects.get('Resource', 'observer').field('status.atProvider.id') == run + '-a'
  lasting: 3s
  absent: {because: the resource follows its external name}
  found: its external name is ${objects.get('Resource', 'observer').externalName()}, yet it is Synced and shows ${objects.get('Resource', 'observer').field('status.atProvider.id')}

remedy:
- restart: provider
- wait: objects.get('Resource', 'observer').field('status.atProvider.id') == run + '-b'
  found: after a restart it shows the second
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
  name: first
  namespace: ${Run}
spec:
  forProvider:
    name: ${Run}-a
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: second
  namespace: ${Run}
spec:
  forProvider:
    name: ${Run}-b
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
