# This file has the values of your Secrets, so that it can be played. Take them out before you share it.
apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: not-deleted-2046
symptom: A deleted resource stays
description: 'repro check found this when it created, updated and deleted the resources, with no fault. Expected: the resource goes.'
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
- wait: resources.all(r, r.healthy() || r.failsWith('')) || seconds > 10
  atMost: 10s
- wait: resources.all(r, r.healthy())
  atMost: 10s
- wait: resources.all(r, r.healthy() || r.failsWith('')) || seconds > 10
  atMost: 10s
- wait: resources.all(r, r.healthy())
  atMost: 10s
- wait: resources.all(r, r.healthy() || r.failsWith('')) || seconds > 10
  atMost: 10s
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
  atMost: 10s
- wait: size(resources) == 0 || !(!resources.exists(r, r.failsWith('')) && events.exists(e, e.reason == 'PendingExternalResource'))
  atMost: 10m0s
- atMost: 5s
  checkpoint: deleted
signature:
- rule: not-deleted
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: v1
kind: Secret
metadata:
  name: cloud${Run}
  namespace: crossplane-system
stringData:
  credentials: '{"token": "CANARYtoken111"}'
  dsn: postgres://admin:CANARYdsn222@db:5432/x
  env: |
    export API_KEY=CANARYenv444
  hdr: Bearer CANARYbearer333
  netrc: machine h login u password CANARYnetrc666
  odd: CANARY odd&555<x>/é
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
      message: t=CANARYtoken111 dsn=CANARYdsn222 b=CANARYbearer333 e=CANARYenv444 path=CANARY%20odd&555%3Cx%3E%2F%C3%A9 xml=CANARY odd&amp;555&lt;x&gt;/é n=CANARYnetrc666
      outcome: Fail
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: ID
metadata:
  annotations:
    uptest.upbound.io/timeout: "10"
  name: ok${Run}
  namespace: ${Run}
spec:
  forProvider:
    byteLength: 8
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default${Run}
