kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {name: ServiceAccount, namespaced: true, resource: serviceaccounts, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: http.m.crossplane.io, name: Request, namespaced: true, resource: requests, role: managed, version: v1alpha2}
- {group: http.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha2}
- {group: http.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha2}
- {group: http.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha2}
listed:
- {group: http.m.crossplane.io, kind: ProviderConfig}
- {group: http.m.crossplane.io, kind: ProviderConfigUsage}
- {kind: ServiceAccount, namespace: failing}
- {group: http.m.crossplane.io, kind: ClusterProviderConfig}
- {kind: Secret, namespace: failing}
- {group: http.m.crossplane.io, kind: Request}
now: '2026-12-25T20:42:33.777091069Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:42:33Z', name: failing, uid: a98d0f8b-0bad-4159-9a5b-3bd8fc5cf318}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: '2026-12-25T20:42:33Z'
    generation: 1
    labels: {crossplane.io/provider-config: default, crossplane.io/provider-config-kind: ClusterProviderConfig}
    name: 09b16344-4396-4a11-8135-ccdae16715b6
    namespace: failing
    ownerReferences:
    - {apiVersion: http.m.crossplane.io/v1alpha2, blockOwnerDeletion: true, controller: true, kind: Request, name: r, uid: 09b16344-4396-4a11-8135-ccdae16715b6}
    uid: ed78238a-48ff-4880-87d0-03a20788112c
  providerConfigRef: {kind: ClusterProviderConfig, name: default}
  resourceRef: {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: r}
- apiVersion: v1
  kind: ServiceAccount
  metadata: {creationTimestamp: '2026-12-25T20:42:33Z', name: default, namespace: failing, uid: 23cbb7b8-bad4-46d9-b2db-67ec132860ac}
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
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:42:33Z', crossplane.io/external-create-succeeded: '2026-12-25T20:42:33Z',
      crossplane.io/external-name: r}
    creationTimestamp: '2026-12-25T20:42:33Z'
    deletionTimestamp: '2026-12-25T20:42:33Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 4
    name: r
    namespace: failing
    uid: 09b16344-4396-4a11-8135-ccdae16715b6
  spec:
    forProvider:
      payload: {baseUrl: 'http://127.0.0.1:9000/things', body: '{"name":"failing"}'}
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: default}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:42:33Z', observedGeneration: 4, reason: Deleting, status: 'False', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:42:33Z', message: 'delete failed: something went wrong: Delete "http://127.0.0.1:9000/things/20":
        EOF', observedGeneration: 4, reason: ReconcileError, status: 'False', type: Synced}
    error: 'Delete "http://127.0.0.1:9000/things/20": EOF'
    failed: 1
    requestDetails: {method: GET, url: 'http://127.0.0.1:9000/things/20'}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:18Z', generation: 1, name: requests.http.m.crossplane.io, uid: e7e48d3f-d0c2-46a2-9ddc-1cdd503b2eff}
