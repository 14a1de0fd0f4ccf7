apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: duplicate-c5d6
symptom: The provider makes a duplicate
description: 'repro check found this when it refused the first update of requests/status in the create with 500, and each such write for 4 s. Expected: as many external resources as a clean run has.'
needs:
  providerArgs:
  - --max-reconcile-rate=100
  - --debug
provoke:
- intercept:
    verb: update
    resource: requests/status
    object: r-${Run}
    nth: 1
    for: 4s
    refuse: 500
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
- wait: "false"
  atMost: 4s
- repeat: 4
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
apiVersion: http.m.crossplane.io/v1alpha2
kind: ClusterProviderConfig
metadata:
  name: default-${Run}
spec:
  credentials:
    source: None
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  name: r-${Run}
  namespace: ${Run}
spec:
  forProvider:
    mappings:
    - action: CREATE
      body: '{name: .payload.body.name}'
      url: .payload.baseUrl
    - action: OBSERVE
      url: .payload.baseUrl + "/" + (.response.body.id|tostring)
    - action: UPDATE
      body: '{name: .payload.body.name}'
      url: .payload.baseUrl + "/" + (.response.body.id|tostring)
    - action: REMOVE
      url: .payload.baseUrl + "/" + (.response.body.id|tostring)
    payload:
      baseUrl: http://127.0.0.1:9000/things
      body: '{"name":"${Rand.RFC1123Subdomain}"}'
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default-${Run}
