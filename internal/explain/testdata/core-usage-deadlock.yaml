kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {name: ServiceAccount, namespaced: true, resource: serviceaccounts, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: null.repro.m.crossplane.io, name: Resource, namespaced: true, resource: resources, role: managed, version: v1alpha1}
- {group: protection.crossplane.io, name: Usage, namespaced: true, resource: usages, role: usage, version: v1beta1}
- {group: repro.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1beta1}
- {group: repro.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1beta1}
- {group: repro.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1beta1}
- {group: usage-deadlock.example.org, name: App, namespaced: true, resource: apps, role: composite, version: v1}
listed:
- {group: protection.crossplane.io, kind: Usage}
- {group: repro.m.crossplane.io, kind: ProviderConfig}
- {group: repro.m.crossplane.io, kind: ClusterProviderConfig}
- {group: null.repro.m.crossplane.io, kind: Resource}
- {kind: ServiceAccount, namespace: usage-deadlock}
- {group: usage-deadlock.example.org, kind: App}
- {group: repro.m.crossplane.io, kind: ProviderConfigUsage}
- {kind: Secret, namespace: usage-deadlock}
now: '2026-12-25T22:16:42.990295635Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T22:16:00Z', name: usage-deadlock, uid: c1612b2a-229a-4b71-97ea-01a31fbb9f03}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
- apiVersion: protection.crossplane.io/v1beta1
  kind: Usage
  metadata:
    annotations: {crossplane.io/composition-resource-name: usage, crossplane.io/usage-details: App/subject uses Resource/database}
    creationTimestamp: '2026-12-25T22:16:02Z'
    deletionTimestamp: '2026-12-25T22:16:31Z'
    finalizers: [usage.apiextensions.crossplane.io]
    generation: 2
    labels: {crossplane.io/composite: subject}
    name: app-uses-database
    namespace: usage-deadlock
    ownerReferences:
    - {apiVersion: usage-deadlock.example.org/v1, blockOwnerDeletion: true, controller: true, kind: App, name: subject,
      uid: 53666adb-1962-4291-8adb-c19f32a2c2ed}
    uid: c62bf01f-45c7-4435-acdc-24fad670c189
  spec:
    by:
      apiVersion: usage-deadlock.example.org/v1
      kind: App
      resourceRef: {name: subject}
    of:
      apiVersion: null.repro.m.crossplane.io/v1alpha1
      kind: Resource
      resourceRef: {name: database}
    replayDeletion: true
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:02Z', observedGeneration: 1, reason: Available, status: 'True', type: Ready}
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T22:16:00Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: usage-deadlock
    uid: 21bcb454-7f73-4e74-a145-e55ada01d9ac
  spec: {asyncCondition: Stock, pausedMessage: Stock, track: Stock}
  status: {users: 1}
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations: {crossplane.io/composition-resource-name: database, crossplane.io/external-create-pending: '2026-12-25T22:16:02Z',
      crossplane.io/external-create-succeeded: '2026-12-25T22:16:02Z', crossplane.io/external-name: '8825186774087978073',
      usage.crossplane.io/deletion-attempt-with-policy: Foreground}
    creationTimestamp: '2026-12-25T22:16:02Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 2
    labels: {crossplane.io/composite: subject, crossplane.io/in-use: 'true'}
    name: database
    namespace: usage-deadlock
    ownerReferences:
    - {apiVersion: usage-deadlock.example.org/v1, blockOwnerDeletion: true, controller: true, kind: App, name: subject,
      uid: 53666adb-1962-4291-8adb-c19f32a2c2ed}
    uid: 2bb15cf0-d5ae-4eca-989c-c7d21d698536
  spec:
    forProvider:
      tags: {version: '1'}
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: usage-deadlock}
  status:
    atProvider:
      id: '8825186774087978073'
      tags: {version: '1'}
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:03Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T22:16:02Z', observedGeneration: 2, reason: ReconcileSuccess, status: 'True', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:03Z', reason: Success, status: 'True', type: LastAsyncOperation}
- apiVersion: v1
  kind: ServiceAccount
  metadata: {creationTimestamp: '2026-12-25T22:16:00Z', name: default, namespace: usage-deadlock, uid: 89b9629a-26f2-4372-b613-ec43f599f52e}
- apiVersion: usage-deadlock.example.org/v1
  kind: App
  metadata:
    creationTimestamp: '2026-12-25T22:16:02Z'
    deletionTimestamp: '2026-12-25T22:16:04Z'
    finalizers: [foregroundDeletion]
    generation: 5
    labels: {crossplane.io/composite: subject}
    name: subject
    namespace: usage-deadlock
    uid: 53666adb-1962-4291-8adb-c19f32a2c2ed
  spec:
    crossplane:
      compositionRef: {name: usage-deadlock}
      compositionUpdatePolicy: Automatic
      resourceRefs:
      - {apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, name: database}
      - {apiVersion: protection.crossplane.io/v1beta1, kind: Usage, name: app-uses-database}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T22:16:05Z', observedGeneration: 5, reason: ReconcileSuccess, status: 'True', type: Synced}
    - {lastTransitionTime: '2026-12-25T22:16:05Z', observedGeneration: 5, reason: Deleting, status: 'False', type: Ready}
    - {lastTransitionTime: '2026-12-25T22:16:05Z', observedGeneration: 5, reason: WatchCircuitClosed, status: 'True', type: Responsive}
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: '2026-12-25T22:16:02Z'
    finalizers: [finalizer.providerconfigusage.crossplane.io]
    generation: 1
    labels: {crossplane.io/provider-config: usage-deadlock, crossplane.io/provider-config-kind: ClusterProviderConfig}
    name: 2bb15cf0-d5ae-4eca-989c-c7d21d698536
    namespace: usage-deadlock
    ownerReferences:
    - {apiVersion: null.repro.m.crossplane.io/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Resource, name: database,
      uid: 2bb15cf0-d5ae-4eca-989c-c7d21d698536}
    uid: 4e5f3870-0296-4015-97d0-66ce736885d9
  providerConfigRef: {kind: ClusterProviderConfig, name: usage-deadlock}
  resourceRef: {apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, name: database}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T22:15:49Z', generation: 1, name: resources.null.repro.m.crossplane.io, uid: df9ccdb5-f414-4132-b5a7-2f186cfcc747}
