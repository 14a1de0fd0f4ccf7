kinds:
- {name: Namespace, resource: namespaces, version: v1}
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: http.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: Request, namespaced: true, resource: requests, role: managed, version: v1alpha2}
- {group: http.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha2}
listed:
- {kind: Secret, namespace: credentials-gone}
- {group: http.m.crossplane.io, kind: ClusterProviderConfig}
- {group: http.m.crossplane.io, kind: ProviderConfig}
- {group: http.m.crossplane.io, kind: Request}
- {group: http.m.crossplane.io, kind: ProviderConfigUsage}
now: '2026-12-25T20:41:44.337680256Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:25Z', deletionTimestamp: '2026-12-25T20:41:33Z', name: credentials-gone,
    uid: 23ac08f6-a898-4e41-836e-cb6c10038039}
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
    name: credentials-gone
    uid: 10e6ffb6-ef81-479b-9d5a-81e227808f64
  spec:
    credentials:
      secretRef: {key: value, name: token, namespace: credentials-gone}
      source: Secret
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
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:28Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:29Z',
      crossplane.io/external-name: r}
    creationTimestamp: '2026-12-25T20:41:25Z'
    deletionTimestamp: '2026-12-25T20:41:38Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 4
    name: r
    namespace: credentials-gone
    uid: 0f6c4458-91fe-4d3c-8243-5edd1195c254
  spec:
    forProvider:
      payload: {baseUrl: 'http://127.0.0.1:9000/things', body: '{"name":"credentials-gone"}'}
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: credentials-gone}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:29Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:38Z', message: 'connect failed: cannot track ProviderConfig usage: cannot apply
        ProviderConfigUsage: cannot create object: providerconfigusages.http.m.crossplane.io "0f6c4458-91fe-4d3c-8243-5edd1195c254"
        is forbidden: unable to create new content in namespace credentials-gone because it is being terminated', observedGeneration: 4,
      reason: ReconcileError, status: 'False', type: Synced}
    requestDetails: {method: GET, url: 'http://127.0.0.1:9000/things/12'}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:18Z', generation: 1, name: requests.http.m.crossplane.io, uid: e7e48d3f-d0c2-46a2-9ddc-1cdd503b2eff}
