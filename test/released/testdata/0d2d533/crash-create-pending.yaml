apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: create-pending-3615
symptom: The provider stops at create-pending, as upstream has designed
description: 'repro check found this when it killed the provider before the third update of resources in the create. Expected: the resource becomes Ready, or stops and says that it cannot tell what it made.'
needs:
  providerArgs:
  - --max-reconcile-rate=100
  - --debug
provoke:
- intercept:
    verb: update
    resource: resources
    object: example-${Run}
    nth: 3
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
- expect: resources.exists(r, r.failsWith('cannot determine creation result'))
  absent:
    because: the provider behaves as expected
  found: ${resources.filter(r, !r.healthy() || r.deleting()).map(r, r.kind + ' says ' + r.condition('Synced') + ' and ' + r.condition('Ready'))}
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
