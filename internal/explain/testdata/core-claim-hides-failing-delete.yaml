kinds:
- {name: ServiceAccount, namespaced: true, resource: serviceaccounts, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: claim-hides-failing-delete.example.org, name: Database, namespaced: true, resource: databases, role: claim, version: v1}
- {group: claim-hides-failing-delete.example.org, name: XDatabase, resource: xdatabases, role: composite, version: v1}
- {group: null.repro.crossplane.io, name: Resource, resource: resources, role: managed, version: v1alpha1}
- {group: repro.crossplane.io, name: ProviderConfigUsage, resource: providerconfigusages, role: config-usage, version: v1beta1}
- {group: repro.crossplane.io, name: ProviderConfig, resource: providerconfigs, role: config, version: v1beta1}
listed:
- {kind: Secret, namespace: claim-hides-failing-delete}
- {group: null.repro.crossplane.io, kind: Resource}
- {kind: ServiceAccount, namespace: claim-hides-failing-delete}
- {group: claim-hides-failing-delete.example.org, kind: Database}
- {group: repro.crossplane.io, kind: ProviderConfig}
- {group: claim-hides-failing-delete.example.org, kind: XDatabase}
- {group: repro.crossplane.io, kind: ProviderConfigUsage}
now: '2026-12-25T22:16:36.802150595Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T22:16:00Z', name: claim-hides-failing-delete, uid: 2448a094-b8a5-49b9-9881-71148dd34e48}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
- apiVersion: null.repro.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations: {crossplane.io/composition-resource-name: database, crossplane.io/external-create-pending: '2026-12-25T22:16:04Z',
      crossplane.io/external-create-succeeded: '2026-12-25T22:16:04Z', crossplane.io/external-name: '1092697182749285382'}
    creationTimestamp: '2026-12-25T22:16:04Z'
    deletionTimestamp: '2026-12-25T22:16:31Z'
    finalizers: [finalizer.managedresource.crossplane.io, foregroundDeletion]
    generation: 3
    labels: {crossplane.io/claim-name: subject, crossplane.io/claim-namespace: claim-hides-failing-delete, crossplane.io/composite: subject-7wfvm}
    name: subject-7wfvm-882e74d22228
    ownerReferences:
    - {apiVersion: claim-hides-failing-delete.example.org/v1, blockOwnerDeletion: true, controller: true, kind: XDatabase,
      name: subject-7wfvm, uid: 7519ddf0-cadd-49d0-ae50-36f69adcbda5}
    uid: 52addb7a-3195-41c7-980c-11241b2a3ed0
  spec:
    deletionPolicy: Delete
    forProvider:
      tags: {version: '1'}
    managementPolicies: ['*']
    providerConfigRef: {name: claim-hides-failing-delete}
  status:
    atProvider:
      id: '1092697182749285382'
      tags: {version: '1'}
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:33Z', observedGeneration: 3, reason: Deleting, status: 'False', type: Ready}
    - {lastTransitionTime: '2026-12-25T22:16:31Z', message: 'delete failed: async delete failed: failed to delete the resource:
        [{0 the resource is in use by another and cannot be deleted  []}]', reason: ReconcileError, status: 'False', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:31Z', message: 'async delete failed: failed to delete the resource: [{0 the
        resource is in use by another and cannot be deleted  []}]', reason: AsyncDeleteFailure, status: 'False', type: LastAsyncOperation}
- apiVersion: v1
  kind: ServiceAccount
  metadata: {creationTimestamp: '2026-12-25T22:16:00Z', name: default, namespace: claim-hides-failing-delete, uid: 9dea6b07-abe3-4f00-b24c-3f8a167e5263}
- apiVersion: claim-hides-failing-delete.example.org/v1
  kind: Database
  metadata:
    creationTimestamp: '2026-12-25T22:16:03Z'
    deletionTimestamp: '2026-12-25T22:16:06Z'
    finalizers: [finalizer.apiextensions.crossplane.io]
    generation: 4
    name: subject
    namespace: claim-hides-failing-delete
    uid: b2554b35-b32e-4888-af69-23965697d165
  spec:
    compositeDeletePolicy: Foreground
    compositionRef: {name: claim-hides-failing-delete}
    resourceRef: {apiVersion: claim-hides-failing-delete.example.org/v1, kind: XDatabase, name: subject-7wfvm}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:03Z', observedGeneration: 3, reason: ReconcileSuccess, status: 'True', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:06Z', observedGeneration: 4, reason: Deleting, status: 'False', type: Ready}
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T22:16:01Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: claim-hides-failing-delete
    uid: 19969fdd-6bcc-4811-98e9-3c8c4ae5aec8
  spec:
    asyncCondition: Stock
    faults:
      delete: {message: the resource is in use by another and cannot be deleted, outcome: Fail}
    pausedMessage: Stock
    track: Stock
  status: {users: 1}
- apiVersion: claim-hides-failing-delete.example.org/v1
  kind: XDatabase
  metadata:
    creationTimestamp: '2026-12-25T22:16:03Z'
    deletionTimestamp: '2026-12-25T22:16:06Z'
    finalizers: [foregroundDeletion]
    generation: 5
    labels: {crossplane.io/claim-name: subject, crossplane.io/claim-namespace: claim-hides-failing-delete, crossplane.io/composite: subject-7wfvm}
    name: subject-7wfvm
    uid: 7519ddf0-cadd-49d0-ae50-36f69adcbda5
  spec:
    claimRef: {apiVersion: claim-hides-failing-delete.example.org/v1, kind: Database, name: subject, namespace: claim-hides-failing-delete}
    compositionRef: {name: claim-hides-failing-delete}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: null.repro.crossplane.io/v1alpha1, kind: Resource, name: subject-7wfvm-882e74d22228}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:06Z', observedGeneration: 5, reason: WatchCircuitClosed, status: 'True', type: Responsive}
    - {lastTransitionTime: '2026-12-25T22:16:06Z', observedGeneration: 5, reason: ReconcileSuccess, status: 'True', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:06Z', observedGeneration: 5, reason: Deleting, status: 'False', type: Ready}
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: '2026-12-25T22:16:04Z'
    deletionTimestamp: '2026-12-25T22:16:31Z'
    finalizers: [finalizer.providerconfigusage.crossplane.io]
    generation: 2
    labels: {crossplane.io/provider-config: claim-hides-failing-delete}
    name: 52addb7a-3195-41c7-980c-11241b2a3ed0
    ownerReferences:
    - {apiVersion: null.repro.crossplane.io/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Resource, name: subject-7wfvm-882e74d22228,
      uid: 52addb7a-3195-41c7-980c-11241b2a3ed0}
    uid: 5e44ed92-02b7-4f64-b1f1-b6aa72c396b4
  providerConfigRef: {name: claim-hides-failing-delete}
  resourceRef: {apiVersion: null.repro.crossplane.io/v1alpha1, kind: Resource, name: subject-7wfvm-882e74d22228}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T22:15:49Z', generation: 1, name: resources.null.repro.crossplane.io, uid: 54367787-4021-42a8-9bb2-ab8135fb547a}
