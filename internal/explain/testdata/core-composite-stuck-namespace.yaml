kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: apiextensions.crossplane.io, name: CompositeResourceDefinition, resource: compositeresourcedefinitions, version: v2}
- {group: null.repro.m.crossplane.io, name: Resource, namespaced: true, resource: resources, role: managed, version: v1alpha1}
- {group: repro.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1beta1}
- {group: repro.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1beta1}
- {group: repro.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1beta1}
listed:
- {group: repro.m.crossplane.io, kind: ProviderConfig}
- {group: repro.m.crossplane.io, kind: ClusterProviderConfig}
- {group: repro.m.crossplane.io, kind: ProviderConfigUsage}
- {kind: Secret, namespace: composite-stuck-namespace}
- {group: null.repro.m.crossplane.io, kind: Resource}
now: '2026-12-25T22:16:22.187266304Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T22:16:00Z', deletionTimestamp: '2026-12-25T22:16:06Z', name: composite-stuck-namespace,
    uid: 0293455f-8d11-4231-ac01-c9066d2335f3}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:12Z', message: 'Some resources are remaining: resources.null.repro.m.crossplane.io
        has 1 resource instances', reason: SomeResourcesRemain, status: 'True', type: NamespaceContentRemaining}
    - {lastTransitionTime: '2026-12-25T22:16:12Z', message: 'Some content in the namespace has finalizers remaining: finalizer.managedresource.crossplane.io
        in 1 resource instances', reason: SomeFinalizersRemain, status: 'True', type: NamespaceFinalizersRemaining}
    phase: Terminating
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T22:16:00Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: composite-stuck-namespace
    uid: af12342b-a578-4629-8f9f-3ec8ab741447
  spec: {asyncCondition: Stock, pausedMessage: Stock, track: Unfixed}
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations: {crossplane.io/composition-resource-name: database, crossplane.io/external-create-pending: '2026-12-25T22:16:05Z',
      crossplane.io/external-create-succeeded: '2026-12-25T22:16:05Z', crossplane.io/external-name: '3653008678476419979'}
    creationTimestamp: '2026-12-25T22:16:05Z'
    deletionTimestamp: '2026-12-25T22:16:12Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 3
    labels: {crossplane.io/composite: subject}
    name: database
    namespace: composite-stuck-namespace
    ownerReferences:
    - {apiVersion: composite-stuck-namespace.example.org/v1, blockOwnerDeletion: true, controller: true, kind: App, name: subject,
      uid: c3392d83-c360-44ba-a084-5507286e149b}
    uid: dd7c84a9-a926-4cb4-a281-fcbecee8c595
  spec:
    forProvider:
      tags: {version: '1'}
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: composite-stuck-namespace}
  status:
    atProvider:
      id: '3653008678476419979'
      tags: {version: '1'}
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:05Z', reason: Success, status: 'True', type: LastAsyncOperation}
    - {lastTransitionTime: '2026-12-25T22:16:12Z', message: 'connect failed: cannot initialize the Terraform plugin SDK
        async external client: cannot get terraform setup: cannot track ProviderConfig usage: cannot apply ProviderConfigUsage:
        cannot create object: providerconfigusages.repro.m.crossplane.io "dd7c84a9-a926-4cb4-a281-fcbecee8c595" is forbidden:
        unable to create new content in namespace composite-stuck-namespace because it is being terminated', observedGeneration: 3,
      reason: ReconcileError, status: 'False', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:06Z', reason: Available, status: 'True', type: Ready}
- apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata:
    creationTimestamp: '2026-12-25T22:16:00Z'
    finalizers: [defined.apiextensions.crossplane.io]
    generation: 1
    name: apps.composite-stuck-namespace.example.org
    uid: 215df1ec-9aeb-4d2f-a3c0-fa558aca8362
  spec:
    defaultCompositeDeletePolicy: Background
    defaultCompositionUpdatePolicy: Automatic
    group: composite-stuck-namespace.example.org
    names: {kind: App, plural: apps}
    scope: Namespaced
    versions:
    - {name: v1, referenceable: true, served: true}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:02Z', observedGeneration: 1, reason: WatchingCompositeResource, status: 'True',
      type: Established}
    controllers:
      compositeResourceClaimType: {apiVersion: '', kind: ''}
      compositeResourceType: {apiVersion: composite-stuck-namespace.example.org/v1, kind: App}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: '2026-12-25T22:16:00Z'
    generation: 1
    name: apps.composite-stuck-namespace.example.org
    ownerReferences:
    - {apiVersion: apiextensions.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: CompositeResourceDefinition,
      name: apps.composite-stuck-namespace.example.org, uid: 215df1ec-9aeb-4d2f-a3c0-fa558aca8362}
    uid: b034f49e-1c4c-4a81-aca0-a7f8d2bf304f
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T22:15:49Z', generation: 1, name: resources.null.repro.m.crossplane.io, uid: df9ccdb5-f414-4132-b5a7-2f186cfcc747}
