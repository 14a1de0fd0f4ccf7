apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: duplicate-73a3
symptom: The provider makes a duplicate
description: 'repro check found this when it killed the provider before the first update of resources/status in the create. Expected: as many external resources as a clean run has.'
needs:
  providerArgs:
  - --max-reconcile-rate=100
  - --debug
provoke:
- intercept:
    verb: update
    resource: resources/status
    object: example-${Run}
    nth: 1
    hold: before
- apply: manifests
- repeat: 2
  until: struck > 0
  steps:
  - wait: struck > 0
    atMost: 5s
  - if: '!(struck > 0)'
    say: annotates the resources, which starts a reconcile
    patch: resources
    with:
      metadata:
        annotations:
          repro.crossplane.io/wake: ${seconds}
- save:
    struck: struck
- say: holds the write while any call in flight ends
  wait: "false"
  atMost: 4.4s
- restart: provider
- repeat: 5
  until: resources.all(r, r.healthy()) || resources.exists(r, r.failsWith('cannot determine creation result'))
  steps:
  - wait: resources.all(r, r.healthy()) || resources.exists(r, r.failsWith('cannot determine creation result'))
    atMost: 5s
    lasting: 1.5s
  - if: '!(resources.all(r, r.healthy()) || resources.exists(r, r.failsWith(''cannot determine creation result'')))'
    say: annotates the resources, which starts a reconcile
    patch: resources
    with:
      metadata:
        annotations:
          repro.crossplane.io/wake: ${seconds}
signature:
- expect: externals.size() > 1
  absent:
    because: the provider behaves as expected
  found: 'the cloud holds ${externals.size()} external resources, where a clean run has 1: ${externals.map(e, e.externalName())}'
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default-${Run}
spec:
  faults:
    create:
      delay: 1s
  track: Unfixed
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: example-${Run}
  namespace: ${Run}
spec:
  forProvider:
    tags:
      team: a
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default-${Run}
