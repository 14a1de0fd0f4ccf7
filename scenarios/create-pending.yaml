apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: create-pending
family: Leaks and races
symptom: After a crash in Create, a resource cannot tell what it made, and stops
description: >-
  The provider crashes after the cloud has made the external resource, and before its name is
  stored. Upstream then stops on purpose, so as not to make another.
reports:
- crossplane/crossplane#3037
- crossplane/crossplane-runtime#340
needs:
  wholeCluster: it crashes the provider

provoke:
- wait: exits > 0
  absent: {if: resource.healthy(), because: the create finished with no crash}

signature:
- wait: resource.failsWith('cannot determine creation result') && orphans.size() == 1
  for: the resource to stop at its pending annotation
  lasting: 3s
  absent: {if: resource.healthy() && orphans.size() == 0, because: the resource found what it had made}
  found: the resource says ${resource.condition('Synced')}
- found: nothing points to external resource ${orphans[0].externalName()}

remedy:
- say: sets the external name to ${orphans[0].externalName()}, and removes the pending annotation
  patch: resource
  with:
    metadata:
      annotations:
        crossplane.io/external-name: ${orphans[0].externalName()}
        crossplane.io/external-create-pending: null
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
  found: after the remedy the resource is Ready and Synced
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud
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
    create: {outcome: Crash, when: AfterApply}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: ID
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    byteLength: 8
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
