apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: input-secret-swept
family: State that goes wrong
symptom: When an input Secret goes first, upjet silently empties the value in the cloud
description: >-
  In the report, a missing input Secret blocks the deletion. Upjet has cured that by taking a
  missing Secret as an empty value. So a resource that is still alive overwrites the value in the
  cloud, and stays Synced.
reports:
- crossplane-contrib/provider-aws#1094

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- save: {hash: "external.field('data.payload_sha256')"}
- say: deletes the input Secret
  delete: objects.get('Secret', 'input')
- say: annotates the resource, which starts a reconcile
  patch: resource
  with: {metadata: {annotations: {example.org/reconcile: now}}}
- wait: external.field('data.payload_sha256') != saved.hash || !resource.is('Synced')
  atMost: 15s

signature:
- expect: external.field('data.payload_sha256') != saved.hash && resource.healthy()
  lasting: 3s
  absent: {because: the cloud keeps the value}
  found: the value in the cloud is now empty, and the resource says ${resource.condition('Synced')}

remedy:
- say: creates the Secret again
  create: {apiVersion: v1, kind: Secret, metadata: {name: input, namespace: "${Run}", annotations: {repro.crossplane.io/not-secret: "true"}}, stringData: {value: not-a-real-value}}
- say: annotates the resource, which starts a reconcile
  patch: resource
  with: {metadata: {annotations: {example.org/reconcile: again}}}
- wait: external.field('data.payload_sha256') == saved.hash
  found: after the remedy the cloud has the value again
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
apiVersion: v1
kind: Secret
metadata:
  name: input
  namespace: ${Run}
  annotations: {repro.crossplane.io/not-secret: "true"}
stringData:
  value: not-a-real-value
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    payloadSecretRef: {name: input, key: value}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
