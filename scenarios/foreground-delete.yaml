apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: foreground-delete
family: Leaks and races
symptom: Foreground deletion lets the config go before its resource
description: >-
  Foreground deletion takes the usage first. That frees the config, which goes while the resource
  still needs it. The hung delete ends when its config goes, so only the finalizer stays. The
  usage finalizer prevents this.
reports:
- crossplane/crossplane-runtime#848
- crossplane/crossplane#4661

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- wait: config.field('status.users') == '1'
  for: the config to count its user
- say: deletes the config, which its user holds
  delete: config
- say: deletes the resource in the foreground
  delete: resource
  cascade: foreground
# Connect can make the usage again just after the garbage collector has taken it.
- repeat: 5
  until: config.gone() || usages.exists(u, u.deleting())
  steps:
  - wait: config.gone()
    atMost: 3s
  - if: "!config.gone()"
    delete: usages
- wait: config.gone()
  atMost: 3s

signature:
- expect: config.gone()
  absent:
    if: usages.exists(u, u.deleting())
    because: a finalizer keeps the usage, and so the config, while the resource is there
- wait: resource.failsWith('cannot get referenced ProviderConfig') && resource.failsWith('not found')
  for: Connect to miss the config
  lasting: 3s
  found: the config is gone; the resource keeps its finalizer, and says ${resource.condition('Synced')}

remedy:
- say: creates the config again, without the fault
  create: {apiVersion: repro.m.crossplane.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: "${Run}"}}
- wait: resource.gone()
  found: after the remedy the resource is gone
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
  track: Unfixed
  faults:
    delete: {outcome: Hang}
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
