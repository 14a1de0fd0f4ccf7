kinds:
- {name: Namespace, resource: namespaces, version: v1}
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: null.repro.m.crossplane.io, name: Resource, namespaced: true, resource: resources, role: managed, version: v1alpha1}
- {group: protection.crossplane.io, name: Usage, namespaced: true, resource: usages, role: usage, version: v1beta1}
- {group: repro.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1beta1}
- {group: repro.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1beta1}
- {group: repro.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1beta1}
listed:
- {group: protection.crossplane.io, kind: Usage}
- {group: repro.m.crossplane.io, kind: ProviderConfig}
- {group: repro.m.crossplane.io, kind: ProviderConfigUsage}
- {group: repro.m.crossplane.io, kind: ClusterProviderConfig}
- {group: null.repro.m.crossplane.io, kind: Resource}
- {kind: Secret, namespace: usage-holds-namespace}
now: '2026-12-25T22:16:16.533660556Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T22:16:00Z', deletionTimestamp: '2026-12-25T22:16:04Z', name: usage-holds-namespace,
    uid: f632f407-92b6-4973-ab48-bb068dd029ed}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:10Z', message: 'Failed to delete all resource types, 1 remaining: admission
        webhook "nousages.protection.crossplane.io" denied the request: This resource is in-use by 1 usage(s), including
        the *v1beta1.Usage "keep" (in namespace "usage-holds-namespace-platform") by resource Resource/reports.', reason: ContentDeletionFailed,
      status: 'True', type: NamespaceDeletionContentFailure}
    phase: Terminating
- apiVersion: protection.crossplane.io/v1beta1
  kind: Usage
  metadata:
    annotations: {crossplane.io/usage-details: Resource/reports uses Resource/subject in namespace usage-holds-namespace}
    creationTimestamp: '2026-12-25T22:16:01Z'
    finalizers: [usage.apiextensions.crossplane.io]
    generation: 1
    name: keep
    namespace: usage-holds-namespace-platform
    ownerReferences:
    - {apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, name: reports, uid: 88ac571c-c161-4194-9058-5c2c3505e347}
    uid: a12a226e-766a-4d59-8d1f-235c104ee133
  spec:
    by:
      apiVersion: null.repro.m.crossplane.io/v1alpha1
      kind: Resource
      resourceRef: {name: reports}
    of:
      apiVersion: null.repro.m.crossplane.io/v1alpha1
      kind: Resource
      resourceRef: {name: subject, namespace: usage-holds-namespace}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:04Z', observedGeneration: 1, reason: Available, status: 'True', type: Ready}
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: '2026-12-25T22:16:01Z'
    generation: 1
    labels: {crossplane.io/provider-config: usage-holds-namespace, crossplane.io/provider-config-kind: ClusterProviderConfig}
    name: 88ac571c-c161-4194-9058-5c2c3505e347
    namespace: usage-holds-namespace-platform
    ownerReferences:
    - {apiVersion: null.repro.m.crossplane.io/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Resource, name: reports,
      uid: 88ac571c-c161-4194-9058-5c2c3505e347}
    uid: 7441fb7e-52f6-4b3a-b7ac-6b829befe57b
  providerConfigRef: {kind: ClusterProviderConfig, name: usage-holds-namespace}
  resourceRef: {apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, name: reports}
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T22:16:00Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: usage-holds-namespace
    uid: 04797ade-dd02-4f38-ae38-7354b6afc90e
  spec: {asyncCondition: Stock, pausedMessage: Stock, track: FixedUnguarded}
  status: {users: 1}
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T22:16:01Z', crossplane.io/external-create-succeeded: '2026-12-25T22:16:01Z',
      crossplane.io/external-name: '3644274730273069192'}
    creationTimestamp: '2026-12-25T22:16:01Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 2
    name: reports
    namespace: usage-holds-namespace-platform
    uid: 88ac571c-c161-4194-9058-5c2c3505e347
  spec:
    forProvider: {}
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: usage-holds-namespace}
  status:
    atProvider: {id: '3644274730273069192'}
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:02Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T22:16:02Z', observedGeneration: 2, reason: ReconcileSuccess, status: 'True', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:02Z', reason: Success, status: 'True', type: LastAsyncOperation}
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T22:16:01Z', crossplane.io/external-create-succeeded: '2026-12-25T22:16:02Z',
      crossplane.io/external-name: '5252980049622275294', usage.crossplane.io/deletion-attempt-with-policy: Background}
    creationTimestamp: '2026-12-25T22:16:00Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 2
    labels: {crossplane.io/in-use: 'true'}
    name: subject
    namespace: usage-holds-namespace
    uid: 80ed80ec-12b3-4ad5-95c1-a1afd1be2aac
  spec:
    forProvider:
      tags: {version: '1'}
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: usage-holds-namespace}
  status:
    atProvider:
      id: '5252980049622275294'
      tags: {version: '1'}
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:02Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T22:16:02Z', observedGeneration: 2, reason: ReconcileSuccess, status: 'True', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:02Z', reason: Success, status: 'True', type: LastAsyncOperation}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T22:15:49Z', generation: 1, name: resources.null.repro.m.crossplane.io, uid: df9ccdb5-f414-4132-b5a7-2f186cfcc747}
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T22:16:00Z', name: usage-holds-namespace-platform, uid: ba840689-9221-4a7b-9f7e-f2bf051bfc4b}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
