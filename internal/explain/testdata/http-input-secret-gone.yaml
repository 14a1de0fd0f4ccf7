kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {name: ServiceAccount, namespaced: true, resource: serviceaccounts, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: http.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha2}
- {group: http.m.crossplane.io, name: Request, namespaced: true, resource: requests, role: managed, version: v1alpha2}
listed:
- {group: http.m.crossplane.io, kind: ProviderConfig}
- {group: http.m.crossplane.io, kind: ClusterProviderConfig}
- {group: http.m.crossplane.io, kind: ProviderConfigUsage}
- {kind: Secret, namespace: input-secret-gone}
- {kind: ServiceAccount, namespace: input-secret-gone}
- {group: http.m.crossplane.io, kind: Request}
now: '2026-12-25T20:41:38.648684046Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:25Z', name: input-secret-gone, uid: f914a4ee-2b92-4740-b23e-d5ce63490092}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T20:41:25Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: default
    uid: 4154b2b2-c695-4214-8ea7-a35b33473ab6
  spec:
    credentials: {source: None}
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: '2026-12-25T20:41:26Z'
    generation: 1
    labels: {crossplane.io/provider-config: default, crossplane.io/provider-config-kind: ClusterProviderConfig}
    name: 1e2af68a-166a-4ee1-b6d2-d5ed679c2943
    namespace: input-secret-gone
    ownerReferences:
    - {apiVersion: http.m.crossplane.io/v1alpha2, blockOwnerDeletion: true, controller: true, kind: Request, name: r, uid: 1e2af68a-166a-4ee1-b6d2-d5ed679c2943}
    uid: c8c4d282-070a-499a-9676-423ee6873304
  providerConfigRef: {kind: ClusterProviderConfig, name: default}
  resourceRef: {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: r}
- apiVersion: v1
  kind: ServiceAccount
  metadata: {creationTimestamp: '2026-12-25T20:41:26Z', name: default, namespace: input-secret-gone, uid: ff54361d-e7fa-4212-aa88-f5fc298367a5}
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:36Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:36Z',
      crossplane.io/external-name: r}
    creationTimestamp: '2026-12-25T20:41:26Z'
    deletionTimestamp: '2026-12-25T20:41:37Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 4
    name: r
    namespace: input-secret-gone
    uid: 1e2af68a-166a-4ee1-b6d2-d5ed679c2943
  spec:
    forProvider:
      headers:
        Token: ['{{token:input-secret-gone:value}}']
      payload: {baseUrl: 'http://127.0.0.1:9000/things', body: '{"name":"input-secret-gone"}'}
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: default}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:36Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:37Z', message: 'observe failed: failed to check if request is up to date: failed
        to get secret token:input-secret-gone: Secret "token" not found', observedGeneration: 4, reason: ReconcileError,
      status: 'False', type: Synced}
    requestDetails:
      headers:
        Token: ['{{token:input-secret-gone:value}}']
      method: GET
      url: http://127.0.0.1:9000/things/18
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:18Z', generation: 1, name: requests.http.m.crossplane.io, uid: e7e48d3f-d0c2-46a2-9ddc-1cdd503b2eff}
