apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: usage-holds-namespace
family: With Crossplane itself
symptom: A Usage in another namespace protects a resource, and so holds its namespace
description: >-
  Crossplane's webhook refuses the deletion of a resource that a Usage protects. That is as
  designed, but nothing in the stuck namespace shows where the Usage is.
needs:
  crossplane: true

provoke:
- wait: resource.healthy() && externals.size() == 2 && objects.get('Usage', 'keep').is('Ready')
  for: the resources and the Usage to be Ready
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns

signature:
- wait: ns.is('NamespaceDeletionContentFailure') && ns.condition('NamespaceDeletionContentFailure').contains('in-use') && !resource.deleting()
  for: the webhook to refuse the deletion
  lasting: 5s
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
  found: the namespace says ${ns.condition('NamespaceDeletionContentFailure')}
- expect: externals.size() == 2
  found: the external resource is still in the cloud

remedy:
- say: deletes the Usage
  delete: objects.get('Usage', 'keep')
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
  track: FixedUnguarded # So that the Usage is the only cause.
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
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}-platform
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: reports
  namespace: ${Run}-platform
spec:
  forProvider: {}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  name: keep
  namespace: ${Run}-platform
spec:
  by:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    resourceRef: {name: reports}
  of:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    resourceRef: {namespace: "${Run}", name: subject}
