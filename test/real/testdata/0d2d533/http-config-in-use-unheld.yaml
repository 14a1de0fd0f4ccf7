apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: unheld-39f8
symptom: A config that is in use can be deleted
description: 'repro check found this when it deleted a ClusterProviderConfig that a resource uses. Expected: the config stays while a resource uses it.'
needs:
  providerArgs:
  - --max-reconcile-rate=100
  - --debug
provoke:
- apply: manifests
- repeat: 3
  until: usages.size() > 0
  steps:
  - wait: usages.size() > 0
    atMost: 5s
    lasting: 1.5s
  - if: '!(usages.size() > 0)'
    say: annotates the resources, which starts a reconcile
    patch: resources
    with:
      metadata:
        annotations:
          repro.crossplane.io/wake: ${seconds}
- for: the steps so far to end as in a clean run
  expect: '!(usages.size() == 0 && !resources.all(r, r.healthy()))'
- wait: resources.all(r, r.healthy())
  atMost: 3.69s
- delete: objects.get('ClusterProviderConfig', 'default-${Run}')
- wait: objects.get('ClusterProviderConfig', 'default-${Run}').gone()
  atMost: 5s
signature:
- expect: objects.get('ClusterProviderConfig', 'default-${Run}').gone()
  absent:
    because: the provider behaves as expected
  found: the ClusterProviderConfig is gone, though a resource still uses it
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
