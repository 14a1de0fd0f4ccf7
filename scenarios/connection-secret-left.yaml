apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: connection-secret-left
family: Leaks and races
symptom: A renamed connection Secret leaves the old one behind
description: >-
  The provider writes the Secret that the resource names now, and remembers no other. The old one
  keeps the password until the resource is deleted.
reports:
- crossplane-contrib/provider-aws#1545
watches:
- {apiVersion: v1, kind: Secret}

provoke:
- wait: resources.all(r, r.healthy()) && objects.ofKind('Secret').size() == 1
  for: the resource to be Ready and Synced
- say: renames the connection Secret
  patch: resource
  with: {spec: {writeConnectionSecretToRef: {name: new}}}

signature:
- wait: objects.get('Secret', resource.field('spec.writeConnectionSecretToRef.name')).field('data.password') != ''
  for: the Secret to be written
- expect: objects.ofKind('Secret').filter(s, s.field('data.password') != '').size() == 2
  lasting: 3s
  absent: {because: only one Secret has the password}
  found: both Secrets have the password

remedy:
- say: deletes the old Secret
  delete: objects.get('Secret', 'old')
- say: annotates the resource, which starts a reconcile
  patch: resource
  with: {metadata: {annotations: {example.org/reconcile: now}}}
- expect: objects.get('Secret', 'old').gone()
  lasting: 2s
  found: after the remedy the old Secret stays away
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
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Password
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    length: 16
  writeConnectionSecretToRef: {name: old}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
