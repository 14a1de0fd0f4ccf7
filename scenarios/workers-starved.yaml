apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: workers-starved
family: Errors that a provider meets
symptom: Ten hung calls stop every other resource of that kind
description: >-
  A provider has ten workers for each kind by default, and a call that hangs holds one for three
  minutes. An eleventh resource, with a healthy config, gets no condition at all.
needs:
  providerArgs: [--stock-wiring, --creation-grace-period=1s]
  wholeCluster: it takes each worker of a kind

provoke:
- say: creates ten resources whose calls hang
  copies: 10
  create:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    metadata:
      name: subject
      namespace: ${Run}
    spec:
      forProvider:
        tags: {version: "1"}
      providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
- wait: usages.size() == resources.size()
  for: each of them to be in its call
- say: creates one more, with a healthy config
  create:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    metadata:
      name: bystander
      namespace: ${Run}
    spec:
      forProvider:
        tags: {version: "1"}
      providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}-healthy"}

signature:
- expect: objects.get('Resource', 'bystander').field('status.conditions') == ''
  lasting: 10s
  absent: {because: the provider reconciled it}
  found: after 10 s the resource with the healthy config has no condition

remedy:
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}
- wait: resources.all(r, r.healthy())
  found: once the calls end, each resource is Ready and Synced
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
    connect: {outcome: Hang}
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: ${Run}-healthy
spec: {}
