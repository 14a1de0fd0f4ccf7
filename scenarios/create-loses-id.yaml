apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: create-loses-id
family: Leaks and races
symptom: After a create fails halfway, each new create finds its own name taken
description: >-
  A token expires after the cloud has made the resource, and the create returns no ID. So the
  provider does not know what it made, and tries again for ever.
reports:
- crossplane-contrib/provider-upjet-aws#1346

provoke:
- wait: externals.size() == 1
  for: the cloud to make the external resource

signature:
- wait: resource.failsWith('AlreadyExists')
  for: a second create to find the name taken
  absent: {if: resource.healthy(), because: the provider kept the ID of the create that failed}
- expect: orphans.size() == 1 && !resource.is('Ready')
  lasting: 3s
  found: the resource is not Ready, and has no external name for what it made

remedy:
- say: sets the external name to the ID in the cloud
  patch: resource
  with: {metadata: {annotations: {crossplane.io/external-name: "${orphans[0].externalName()}"}}}
- wait: resource.healthy() && !external.gone()
  for: the resource to be Ready and Synced
  found: after the remedy the resource is Ready and Synced
- expect: externals.size() == 1
  found: the cloud has one external resource for it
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
    create: {outcome: Fail, when: AfterApply, loseID: true, error: ExpiredCredentials, times: 1}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    name: ${Run}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
