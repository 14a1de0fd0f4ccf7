apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: stuck-89d4
symptom: The namespace stays Terminating
description: 'repro check found this when it deleted the namespace, whose sweep took usages, then resources. Expected: the namespace goes.'
needs:
  providerArgs:
  - --max-reconcile-rate=100
  - --debug
provoke:
- intercept: {}
- apply: manifests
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
- for: the steps so far to end as in a clean run
  expect: '!(!resources.all(r, r.healthy()))'
- delete: ns
- delete: usages.filter(o, o.field('metadata.namespace') == run)
- delete: resources.filter(o, o.field('metadata.namespace') == run)
- repeat: 7
  until: ns.gone() || ns.is('NamespaceFinalizersRemaining') && resources.exists(r, r.failsWith('connect failed'))
  steps:
  - wait: ns.gone() || ns.is('NamespaceFinalizersRemaining') && resources.exists(r, r.failsWith('connect failed'))
    atMost: 5s
  - if: '!(ns.gone() || ns.is(''NamespaceFinalizersRemaining'') && resources.exists(r, r.failsWith(''connect failed'')))'
    say: annotates the resources, which starts a reconcile
    patch: resources
    with:
      metadata:
        annotations:
          repro.crossplane.io/wake: ${seconds}
- wait: '!(ns.is(''NamespaceFinalizersRemaining'') && resources.exists(r, r.failsWith(''connect failed'')))'
  atMost: 12s
- repeat: 5
  until: ns.gone() || ns.is('NamespaceFinalizersRemaining') && resources.exists(r, r.failsWith('connect failed'))
  steps:
  - wait: ns.gone() || ns.is('NamespaceFinalizersRemaining') && resources.exists(r, r.failsWith('connect failed'))
    atMost: 5s
  - if: '!(ns.gone() || ns.is(''NamespaceFinalizersRemaining'') && resources.exists(r, r.failsWith(''connect failed'')))'
    say: annotates the resources, which starts a reconcile
    patch: resources
    with:
      metadata:
        annotations:
          repro.crossplane.io/wake: ${seconds}
signature:
- expect: '!ns.gone()'
  absent:
    because: the provider behaves as expected
  found: ${resources.filter(r, !r.healthy() || r.deleting()).map(r, r.kind + ' says ' + r.condition('Synced') + ' and ' + r.condition('Ready'))}; the namespace says ${ns.condition('NamespaceFinalizersRemaining')}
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
