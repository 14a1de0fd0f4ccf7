kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {group: http.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha2}
- {group: http.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: Request, namespaced: true, resource: requests, role: managed, version: v1alpha2}
listed:
- {group: http.m.crossplane.io, kind: ProviderConfig}
- {group: http.m.crossplane.io, kind: ClusterProviderConfig}
- {kind: Secret, namespace: namesake}
- {group: http.m.crossplane.io, kind: ProviderConfigUsage}
- {group: http.m.crossplane.io, kind: Request}
now: '2026-12-25T20:41:58.157657301Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:25Z', deletionTimestamp: '2026-12-25T20:41:48Z', name: namesake, uid: ce164b0a-79df-4e4d-b14f-01c03c531481}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:55Z', message: 'Some resources are remaining: providerconfigs.http.m.crossplane.io
        has 1 resource instances', reason: SomeResourcesRemain, status: 'True', type: NamespaceContentRemaining}
    - {lastTransitionTime: '2026-12-25T20:41:55Z', message: 'Some content in the namespace has finalizers remaining: in-use.crossplane.io
        in 1 resource instances', reason: SomeFinalizersRemain, status: 'True', type: NamespaceFinalizersRemaining}
    phase: Terminating
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T20:41:25Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: same
    namespace: namesake-other
    uid: a66010b3-ea37-4eb7-875e-2fac88b156c0
  spec:
    credentials: {source: None}
  status: {users: 1}
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T20:41:45Z'
    deletionTimestamp: '2026-12-25T20:41:55Z'
    finalizers: [in-use.crossplane.io]
    generation: 2
    name: same
    namespace: namesake
    uid: 998536db-6e81-48ee-a36c-467bb9e8f6e9
  spec:
    credentials: {source: None}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:55Z', message: Blocking deletion while usages still exist, reason: InUse, status: 'True',
      type: Terminating}
    users: 1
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
    creationTimestamp: '2026-12-25T20:41:27Z'
    generation: 1
    labels: {crossplane.io/provider-config: same, crossplane.io/provider-config-kind: ProviderConfig}
    name: 8255b858-13c2-479c-a8d9-1fc0d3025a66
    namespace: namesake-other
    ownerReferences:
    - {apiVersion: http.m.crossplane.io/v1alpha2, blockOwnerDeletion: true, controller: true, kind: Request, name: r, uid: 8255b858-13c2-479c-a8d9-1fc0d3025a66}
    uid: c85fa032-66d1-48e0-9fe6-08c61f29b44e
  providerConfigRef: {kind: ProviderConfig, name: same}
  resourceRef: {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: r}
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:36Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:36Z',
      crossplane.io/external-name: r}
    creationTimestamp: '2026-12-25T20:41:26Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 3
    name: r
    namespace: namesake-other
    uid: 8255b858-13c2-479c-a8d9-1fc0d3025a66
  spec:
    forProvider:
      payload: {baseUrl: 'http://127.0.0.1:9000/things', body: '{"name":"namesake-other"}'}
    managementPolicies: ['*']
    providerConfigRef: {kind: ProviderConfig, name: same}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:44Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:36Z', observedGeneration: 3, reason: ReconcileSuccess, status: 'True', type: Synced}
    requestDetails: {method: GET, url: 'http://127.0.0.1:9000/things/19'}
