apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: write-once-secret
family: State that goes wrong
symptom: An adopted resource publishes a connection Secret without the value that only Create returns
description: >-
  The cloud returns a token once, from the create. A resource that adopts the external resource,
  as after a restore of the cluster, is Ready and has no token to publish.
reports:
- crossplane-contrib/provider-sql#178
watches:
- {apiVersion: v1, kind: Secret}

provoke:
- wait: >-
    resources.all(r, r.healthy()) && objects.get('Secret', 'original').field('data').contains('attribute.token')
  for: the resource to be Ready and Synced
- say: creates a second resource, which adopts the external resource
  create:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    metadata:
      name: adopter
      namespace: ${Run}
      annotations: {crossplane.io/external-name: "${Run}"}
    spec:
      forProvider:
        issueToken: true
      managementPolicies: [Observe]
      writeConnectionSecretToRef: {name: adopted}
      providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
- wait: objects.get('Resource', 'adopter').healthy()

signature:
- expect: "!objects.get('Secret', 'adopted').field('data').contains('attribute.token')"
  lasting: 3s
  absent: {because: its Secret has the token}
  found: the adopter is Ready and Synced, and its connection Secret has no token

remedy:
# Nothing can fetch the token again. Keep the first Secret, or make a new external resource.
- say: deletes the adopter
  delete: objects.get('Resource', 'adopter')
- wait: objects.get('Resource', 'adopter').gone()
- expect: objects.get('Secret', 'original').field('data').contains('attribute.token')
  found: only the first Secret has the token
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
    name: ${Run}
    issueToken: true
  writeConnectionSecretToRef: {name: original}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
