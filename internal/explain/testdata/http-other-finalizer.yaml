kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: http.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha2}
- {group: http.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: Request, namespaced: true, resource: requests, role: managed, version: v1alpha2}
listed:
- {group: http.m.crossplane.io, kind: ProviderConfig}
- {group: http.m.crossplane.io, kind: ClusterProviderConfig}
- {group: http.m.crossplane.io, kind: ProviderConfigUsage}
- {kind: Secret, namespace: other-finalizer}
- {group: http.m.crossplane.io, kind: Request}
now: '2026-12-25T20:41:41.764145097Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:25Z', deletionTimestamp: '2026-12-25T20:41:32Z', name: other-finalizer,
    uid: 30b24ad7-3cd8-4bf4-b6e4-119837afd4a1}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:39Z', message: 'Some resources are remaining: requests.http.m.crossplane.io
        has 1 resource instances', reason: SomeResourcesRemain, status: 'True', type: NamespaceContentRemaining}
    - {lastTransitionTime: '2026-12-25T20:41:39Z', message: 'Some content in the namespace has finalizers remaining: example.org/backup
        in 1 resource instances, finalizer.managedresource.crossplane.io in 1 resource instances', reason: SomeFinalizersRemain,
      status: 'True', type: NamespaceFinalizersRemaining}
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
      crossplane.io/external-name: r}
    creationTimestamp: '2026-12-25T20:41:25Z'
    deletionTimestamp: '2026-12-25T20:41:37Z'
    finalizers: [finalizer.managedresource.crossplane.io, example.org/backup]
    generation: 4
    name: r
    namespace: other-finalizer
    uid: 989da773-1b84-4523-8373-95103edd4f32
  spec:
    forProvider:
      payload: {baseUrl: 'http://127.0.0.1:9000/things', body: '{"name":"other-finalizer"}'}
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: default}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:28Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:37Z', message: 'connect failed: cannot track ProviderConfig usage: cannot apply
        ProviderConfigUsage: cannot create object: providerconfigusages.http.m.crossplane.io "989da773-1b84-4523-8373-95103edd4f32"
        is forbidden: unable to create new content in namespace other-finalizer because it is being terminated', observedGeneration: 4,
      reason: ReconcileError, status: 'False', type: Synced}
    requestDetails: {method: GET, url: 'http://127.0.0.1:9000/things/4'}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:18Z', generation: 1, name: requests.http.m.crossplane.io, uid: e7e48d3f-d0c2-46a2-9ddc-1cdd503b2eff}
