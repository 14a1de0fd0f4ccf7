# This file has the values of your Secrets, so that it can be played. Take them out before you share it.
apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: leak-d9c9
symptom: An external resource leaks
description: 'repro check found this when it created, updated and deleted the resources, with no fault. Expected: the external resource goes with its resource.'
needs:
  providerArgs:
  - --max-reconcile-rate=100
  - --debug
  - --poll=3s
  - --enable-management-policies
shortRunName: true
expected:
  resources:
  - object:
      group: random.repro.m.crossplane.io
      kind: ID
      namespace: ${Run}
      name: ok${Run}
provoke:
- wakeWhilePending: 4s
- intercept: {}
- apply: manifests
- wait: resources.all(r, r.healthy() || r.failsWith('')) || seconds > 1200
  atMost: 20m0s
- wait: resources.all(r, r.healthy())
  atMost: 10s
- wait: resources.all(r, r.healthy() || r.failsWith('')) || seconds > 1200
  atMost: 20m0s
- wait: resources.all(r, r.healthy())
  atMost: 10s
- wait: resources.all(r, r.healthy() || r.failsWith('')) || seconds > 1200
  atMost: 20m0s
- atMost: 5s
  lasting: 1.5s
  checkpoint: ready
- intercept: {}
- checkpoint: idle
- wake: resources
- lasting: 1s
  checkpoint: steady
- intercept: {}
- say: deletes the resources
  delete: resources
- wait: size(resources) == 0
  atMost: 2m0s
- wait: size(resources) == 0 || !(!resources.exists(r, r.failsWith('')) && events.exists(e, e.reason == 'PendingExternalResource'))
  atMost: 10m0s
- atMost: 5s
  checkpoint: deleted
- atMost: 10s
  checkpoint: cloud-empty
signature:
- rule: leak
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: v1
data:
  credentials: eyJ0b2tlbiI6ICJtYWRlLXVwLXRva2VuIn0=
kind: Secret
metadata:
  name: cloud${Run}
  namespace: crossplane-system
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default${Run}
spec:
  credentials:
    secretRef:
      key: credentials
      name: cloud${Run}
      namespace: crossplane-system
    source: Secret
  faults:
    delete:
      outcome: Ignore
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: ID
metadata:
  name: ok${Run}
  namespace: ${Run}
spec:
  forProvider:
    byteLength: 8
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default${Run}
