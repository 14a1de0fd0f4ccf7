kinds:
- {name: Namespace, resource: namespaces, version: v1}
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: apiextensions.crossplane.io, name: CompositeResourceDefinition, resource: compositeresourcedefinitions, version: v2}
- {group: null.repro.crossplane.io, name: Resource, resource: resources, role: managed, version: v1alpha1}
- {group: paused-claim.example.org, name: XDatabase, resource: xdatabases, role: composite, version: v1}
- {group: paused-claim.example.org, name: Database, namespaced: true, resource: databases, role: claim, version: v1}
- {group: repro.crossplane.io, name: ProviderConfigUsage, resource: providerconfigusages, role: config-usage, version: v1beta1}
- {group: repro.crossplane.io, name: ProviderConfig, resource: providerconfigs, role: config, version: v1beta1}
listed:
- {group: paused-claim.example.org, kind: XDatabase}
- {group: paused-claim.example.org, kind: Database}
- {group: null.repro.crossplane.io, kind: Resource}
- {group: repro.crossplane.io, kind: ProviderConfigUsage}
- {group: repro.crossplane.io, kind: ProviderConfig}
- {kind: Secret, namespace: paused-claim}
now: '2026-12-25T22:16:21.798660677Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T22:16:00Z', deletionTimestamp: '2026-12-25T22:16:06Z', name: paused-claim, uid: 77d08ffe-1403-4203-a6b7-746bceefb7b1}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:12Z', message: 'Some resources are remaining: databases.paused-claim.example.org
        has 1 resource instances', reason: SomeResourcesRemain, status: 'True', type: NamespaceContentRemaining}
    - {lastTransitionTime: '2026-12-25T22:16:12Z', message: 'Some content in the namespace has finalizers remaining: finalizer.apiextensions.crossplane.io
        in 1 resource instances', reason: SomeFinalizersRemain, status: 'True', type: NamespaceFinalizersRemaining}
    phase: Terminating
- apiVersion: paused-claim.example.org/v1
  kind: XDatabase
  metadata:
    creationTimestamp: '2026-12-25T22:16:03Z'
    finalizers: [composite.apiextensions.crossplane.io]
    generation: 4
    labels: {crossplane.io/claim-name: subject, crossplane.io/claim-namespace: paused-claim, crossplane.io/composite: subject-jgwtm}
    name: subject-jgwtm
    uid: 3d3bc839-4575-4323-84a4-281ed3b412e3
  spec:
    claimRef: {apiVersion: paused-claim.example.org/v1, kind: Database, name: subject, namespace: paused-claim}
    compositionRef: {name: paused-claim}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: null.repro.crossplane.io/v1alpha1, kind: Resource, name: subject-jgwtm-9f6634b8043b}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:04Z', observedGeneration: 4, reason: WatchCircuitClosed, status: 'True', type: Responsive}
    - {lastTransitionTime: '2026-12-25T22:16:04Z', observedGeneration: 4, reason: ReconcileSuccess, status: 'True', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:05Z', observedGeneration: 4, reason: Available, status: 'True', type: Ready}
- apiVersion: paused-claim.example.org/v1
  kind: Database
  metadata:
    annotations: {crossplane.io/paused: 'true'}
    creationTimestamp: '2026-12-25T22:16:03Z'
    deletionTimestamp: '2026-12-25T22:16:11Z'
    finalizers: [finalizer.apiextensions.crossplane.io]
    generation: 4
    name: subject
    namespace: paused-claim
    uid: 0be9d1c0-be8e-4396-a4b0-4b53257f3f78
  spec:
    compositeDeletePolicy: Background
    compositionRef: {name: paused-claim}
    resourceRef: {apiVersion: paused-claim.example.org/v1, kind: XDatabase, name: subject-jgwtm}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:12Z', message: Reconciliation (including deletion) is paused via the pause
        annotation, observedGeneration: 4, reason: ReconcilePaused, status: 'False', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:06Z', observedGeneration: 3, reason: Available, status: 'True', type: Ready}
- apiVersion: null.repro.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations: {crossplane.io/composition-resource-name: database, crossplane.io/external-create-pending: '2026-12-25T22:16:04Z',
      crossplane.io/external-create-succeeded: '2026-12-25T22:16:04Z', crossplane.io/external-name: '1484695065400559949'}
    creationTimestamp: '2026-12-25T22:16:04Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 2
    labels: {crossplane.io/claim-name: subject, crossplane.io/claim-namespace: paused-claim, crossplane.io/composite: subject-jgwtm}
    name: subject-jgwtm-9f6634b8043b
    ownerReferences:
    - {apiVersion: paused-claim.example.org/v1, blockOwnerDeletion: true, controller: true, kind: XDatabase, name: subject-jgwtm,
      uid: 3d3bc839-4575-4323-84a4-281ed3b412e3}
    uid: 5ad7d684-f3b5-4163-8ef0-2ed8069d05d8
  spec:
    deletionPolicy: Delete
    forProvider:
      tags: {version: '1'}
    managementPolicies: ['*']
    providerConfigRef: {name: paused-claim}
  status:
    atProvider:
      id: '1484695065400559949'
      tags: {version: '1'}
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:04Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T22:16:04Z', observedGeneration: 2, reason: ReconcileSuccess, status: 'True', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:04Z', reason: Success, status: 'True', type: LastAsyncOperation}
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: '2026-12-25T22:16:04Z'
    finalizers: [finalizer.providerconfigusage.crossplane.io]
    generation: 1
    labels: {crossplane.io/provider-config: paused-claim}
    name: 5ad7d684-f3b5-4163-8ef0-2ed8069d05d8
    ownerReferences:
    - {apiVersion: null.repro.crossplane.io/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Resource, name: subject-jgwtm-9f6634b8043b,
      uid: 5ad7d684-f3b5-4163-8ef0-2ed8069d05d8}
    uid: 24188d49-8c1b-4b76-abdf-93368d7c9fa8
  providerConfigRef: {name: paused-claim}
  resourceRef: {apiVersion: null.repro.crossplane.io/v1alpha1, kind: Resource, name: subject-jgwtm-9f6634b8043b}
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T22:16:00Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: paused-claim
    uid: ad888d83-fb2e-4fc5-923f-2431015353da
  spec: {asyncCondition: Stock, pausedMessage: Stock, track: Stock}
  status: {users: 1}
- apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata:
    creationTimestamp: '2026-12-25T22:16:00Z'
    finalizers: [defined.apiextensions.crossplane.io, offered.apiextensions.crossplane.io]
    generation: 1
    name: xdatabases.paused-claim.example.org
    uid: ada75e7c-29fd-4d54-a933-6e64e7fd68f5
  spec:
    claimNames: {kind: Database, plural: databases}
    defaultCompositeDeletePolicy: Background
    defaultCompositionUpdatePolicy: Automatic
    group: paused-claim.example.org
    names: {kind: XDatabase, plural: xdatabases}
    scope: LegacyCluster
    versions:
    - {name: v1, referenceable: true, served: true}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:03Z', observedGeneration: 1, reason: WatchingCompositeResource, status: 'True',
      type: Established}
    - {lastTransitionTime: '2026-12-25T22:16:03Z', observedGeneration: 1, reason: WatchingCompositeResourceClaim, status: 'True',
      type: Offered}
    controllers:
      compositeResourceClaimType: {apiVersion: paused-claim.example.org/v1, kind: Database}
      compositeResourceType: {apiVersion: paused-claim.example.org/v1, kind: XDatabase}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: '2026-12-25T22:16:01Z'
    generation: 1
    name: databases.paused-claim.example.org
    ownerReferences:
    - {apiVersion: apiextensions.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: CompositeResourceDefinition,
      name: xdatabases.paused-claim.example.org, uid: ada75e7c-29fd-4d54-a933-6e64e7fd68f5}
    uid: 0ec4139a-0311-45cd-beed-e3a9ee7e86e4
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: '2026-12-25T22:16:01Z'
    generation: 1
    name: xdatabases.paused-claim.example.org
    ownerReferences:
    - {apiVersion: apiextensions.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: CompositeResourceDefinition,
      name: xdatabases.paused-claim.example.org, uid: ada75e7c-29fd-4d54-a933-6e64e7fd68f5}
    uid: 83d33b40-ae43-4509-97b8-0aa7ad42f8eb
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T22:15:49Z', generation: 1, name: resources.null.repro.crossplane.io, uid: 54367787-4021-42a8-9bb2-ab8135fb547a}
