apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata: {name: http-stuck-namespace}
provoke:
- wait: resource.healthy() && resource.field('status.requestDetails.method') == 'GET'
- delete: ns
- delete: usages
signature:
- wait: resource.deleting() && resource.failsWith('because it is being terminated')
  lasting: sweep
  absent: {if: ns.gone(), because: the namespace went by itself}
  found: the resource says ${resource.condition('Synced')}
- {expect: externals.size() > 0, optional: true, found: the server still has the thing}
remedy:
- finalize: ns
- create: {apiVersion: v1, kind: Namespace, metadata: {name: "${Run}"}}
- {wait: resource.gone(), found: "once the namespace is reopened, the resource goes"}
- delete: ns
- wait: ns.gone()
---
{apiVersion: v1, kind: Namespace, metadata: {name: "${Run}"}}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: ClusterProviderConfig
metadata: {name: "${Run}"}
spec: {credentials: {source: None}}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata: {name: thing, namespace: "${Run}"}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
  forProvider:
    payload: {baseUrl: "http://127.0.0.1:9000/things", body: '{"name":"${Rand.RFC1123Subdomain}"}'}
    mappings:
    - {action: CREATE, body: "{name: .payload.body.name}", url: .payload.baseUrl}
    - {action: OBSERVE, url: '.payload.baseUrl + "/" + (.response.body.id|tostring)'}
    - {action: UPDATE, body: "{name: .payload.body.name}", url: '.payload.baseUrl + "/" + (.response.body.id|tostring)'}
    - {action: REMOVE, url: '.payload.baseUrl + "/" + (.response.body.id|tostring)'}
