kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: http.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha2}
- {group: http.m.crossplane.io, name: Request, namespaced: true, resource: requests, role: managed, version: v1alpha2}
listed:
- {group: http.m.crossplane.io, kind: ProviderConfigUsage}
- {group: http.m.crossplane.io, kind: ClusterProviderConfig}
- {kind: Secret, namespace: paused}
- {group: http.m.crossplane.io, kind: Request}
- {group: http.m.crossplane.io, kind: ProviderConfig}
now: '2026-12-25T20:41:45.884287239Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:25Z', deletionTimestamp: '2026-12-25T20:41:33Z', name: paused, uid: 4026d1d2-d143-4968-8fe4-005d2d0d85bc}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:42Z', message: 'Some resources are remaining: requests.http.m.crossplane.io
        has 1 resource instances', reason: SomeResourcesRemain, status: 'True', type: NamespaceContentRemaining}
    - {lastTransitionTime: '2026-12-25T20:41:42Z', message: 'Some content in the namespace has finalizers remaining: finalizer.managedresource.crossplane.io
        in 1 resource instances', reason: SomeFinalizersRemain, status: 'True', type: NamespaceFinalizersRemaining}
    phase: Terminating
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
  kind: Request
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:27Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:28Z',
      crossplane.io/external-name: r, crossplane.io/paused: 'true'}
    creationTimestamp: '2026-12-25T20:41:25Z'
    deletionTimestamp: '2026-12-25T20:41:41Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 4
    name: r
    namespace: paused
    uid: c06f42a6-8e5c-463a-94d5-a3496dc8484f
  spec:
    forProvider:
      payload: {baseUrl: 'http://127.0.0.1:9000/things', body: '{"name":"paused"}'}
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: default}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:29Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:42Z', observedGeneration: 4, reason: ReconcilePaused, status: 'False', type: Synced}
    requestDetails: {method: GET, url: 'http://127.0.0.1:9000/things/6'}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:18Z', generation: 1, name: requests.http.m.crossplane.io, uid: e7e48d3f-d0c2-46a2-9ddc-1cdd503b2eff}
