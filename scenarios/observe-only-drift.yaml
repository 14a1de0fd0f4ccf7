apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: observe-only-drift
family: Conditions that mislead
symptom: An Observe-only resource that has drifted says Synced
description: >-
  A resource that may not update its external resource reports success, though its spec and the
  cloud differ. No condition or metric shows the difference.
reports:
- crossplane/crossplane-runtime#926
- crossplane/crossplane-runtime#945

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: lets the resource only observe
  patch: resource
  with: {spec: {managementPolicies: [Observe]}}
- say: changes the tags from outside
  patch: external
  with: {data: {tags: '{"version":"drifted"}'}}
- say: annotates the resource, which starts a reconcile
  patch: resource
  with: {metadata: {annotations: {example.org/reconcile: now}}}

signature:
- wait: resource.field('status.atProvider.tags.version') == 'drifted' && resource.healthy() && !('update' in operations)
  lasting: 3s
  absent: {if: "'update' in operations", because: the provider undid the drift}
  found: the spec has ${resource.field('spec.forProvider.tags')} and the cloud ${external.field('data.tags')}, yet the resource says ${resource.condition('Synced')}

remedy:
- say: allows every action again
  patch: resource
  with: {spec: {managementPolicies: ["*"]}}
- wait: resource.field('status.atProvider.tags.version') == '1' && resource.healthy()
  found: after the remedy the drift is undone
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
