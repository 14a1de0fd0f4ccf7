# Captured by TestExplainOnCore/usage-deadlock, under -capture.
kinds:
- name: Secret
  namespaced: true
  resource: secrets
  version: v1
- name: Namespace
  resource: namespaces
  version: v1
- name: ServiceAccount
  namespaced: true
  resource: serviceaccounts
  version: v1
- group: apiextensions.k8s.io
  name: CustomResourceDefinition
  resource: customresourcedefinitions
  version: v1
- group: apiextensions.crossplane.io
  name: Usage
  resource: usages
  role: usage
  version: v1beta1
- group: null.repro.crossplane.io
  name: Resource
  resource: resources
  role: managed
  version: v1alpha1
- group: null.repro.m.crossplane.io
  name: Resource
  namespaced: true
  resource: resources
  role: managed
  version: v1alpha1
- group: paused-claim.example.org
  name: XDatabase
  resource: xdatabases
  role: composite
  version: v1
- group: paused-claim.example.org
  name: Database
  namespaced: true
  resource: databases
  role: claim
  version: v1
- group: pkg.crossplane.io
  name: ConfigurationRevision
  resource: configurationrevisions
  role: package
  version: v1
- group: pkg.crossplane.io
  name: Provider
  resource: providers
  role: package
  version: v1
- group: pkg.crossplane.io
  name: ProviderRevision
  resource: providerrevisions
  role: package
  version: v1
- group: pkg.crossplane.io
  name: FunctionRevision
  resource: functionrevisions
  role: package
  version: v1
- group: protection.crossplane.io
  name: ClusterUsage
  resource: clusterusages
  role: usage
  version: v1beta1
- group: protection.crossplane.io
  name: Usage
  namespaced: true
  resource: usages
  role: usage
  version: v1beta1
- group: random.repro.crossplane.io
  name: Password
  resource: passwords
  role: managed
  version: v1alpha1
- group: random.repro.crossplane.io
  name: Pet
  resource: pets
  role: managed
  version: v1alpha1
- group: random.repro.crossplane.io
  name: ID
  resource: ids
  role: managed
  version: v1alpha1
- group: random.repro.m.crossplane.io
  name: Password
  namespaced: true
  resource: passwords
  role: managed
  version: v1alpha1
- group: random.repro.m.crossplane.io
  name: Pet
  namespaced: true
  resource: pets
  role: managed
  version: v1alpha1
- group: random.repro.m.crossplane.io
  name: ID
  namespaced: true
  resource: ids
  role: managed
  version: v1alpha1
- group: repro.crossplane.io
  name: ProviderConfig
  resource: providerconfigs
  role: config
  version: v1beta1
- group: repro.crossplane.io
  name: ProviderConfigUsage
  resource: providerconfigusages
  role: config-usage
  version: v1beta1
- group: repro.m.crossplane.io
  name: ClusterProviderConfig
  resource: clusterproviderconfigs
  role: config
  version: v1beta1
- group: repro.m.crossplane.io
  name: ProviderConfig
  namespaced: true
  resource: providerconfigs
  role: config
  version: v1beta1
- group: repro.m.crossplane.io
  name: ProviderConfigUsage
  namespaced: true
  resource: providerconfigusages
  role: config-usage
  version: v1beta1
- group: usage-deadlock.example.org
  name: App
  namespaced: true
  resource: apps
  role: composite
  version: v1
listed:
- group: protection.crossplane.io
  kind: ClusterUsage
  name: ""
- group: apiextensions.crossplane.io
  kind: Usage
  name: ""
- group: pkg.crossplane.io
  kind: Provider
  name: ""
- group: pkg.crossplane.io
  kind: ConfigurationRevision
  name: ""
- group: protection.crossplane.io
  kind: Usage
  name: ""
- group: pkg.crossplane.io
  kind: ProviderRevision
  name: ""
- group: null.repro.crossplane.io
  kind: Resource
  name: ""
- group: random.repro.crossplane.io
  kind: Password
  name: ""
- group: random.repro.crossplane.io
  kind: Pet
  name: ""
- group: random.repro.crossplane.io
  kind: ID
  name: ""
- group: random.repro.m.crossplane.io
  kind: Password
  name: ""
- group: random.repro.m.crossplane.io
  kind: Pet
  name: ""
- group: repro.m.crossplane.io
  kind: ProviderConfig
  name: ""
- group: paused-claim.example.org
  kind: XDatabase
  name: ""
- group: repro.m.crossplane.io
  kind: ClusterProviderConfig
  name: ""
- group: null.repro.m.crossplane.io
  kind: Resource
  name: ""
- group: paused-claim.example.org
  kind: Database
  name: ""
- kind: ServiceAccount
  name: ""
  namespace: usage-deadlock
- group: pkg.crossplane.io
  kind: FunctionRevision
  name: ""
- group: usage-deadlock.example.org
  kind: App
  name: ""
- group: repro.crossplane.io
  kind: ProviderConfig
  name: ""
- group: repro.m.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: random.repro.m.crossplane.io
  kind: ID
  name: ""
- kind: Secret
  name: ""
  namespace: usage-deadlock
- group: repro.crossplane.io
  kind: ProviderConfigUsage
  name: ""
now: "2026-12-25T22:16:42.990295635Z"
objects:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    labels:
      kubernetes.io/metadata.name: usage-deadlock
      repro.crossplane.io/run: usage-deadlock
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:kubernetes.io/metadata.name: {}
            f:repro.crossplane.io/run: {}
      manager: repro
      operation: Update
      time: "2026-12-25T22:16:00Z"
    name: usage-deadlock
    resourceVersion: "346"
    uid: c1612b2a-229a-4b71-97ea-01a31fbb9f03
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: protection.crossplane.io/v1beta1
  kind: Usage
  metadata:
    annotations:
      crossplane.io/composition-resource-name: usage
      crossplane.io/usage-details: App/subject uses Resource/database
    creationTimestamp: "2026-12-25T22:16:02Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:16:31Z"
    finalizers:
    - usage.apiextensions.crossplane.io
    generation: 2
    labels:
      crossplane.io/composite: subject
      repro.crossplane.io/run: usage-deadlock
    name: app-uses-database
    namespace: usage-deadlock
    ownerReferences:
    - apiVersion: usage-deadlock.example.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: App
      name: subject
      uid: 53666adb-1962-4291-8adb-c19f32a2c2ed
    resourceVersion: "705"
    uid: c62bf01f-45c7-4435-acdc-24fad670c189
  spec:
    by:
      apiVersion: usage-deadlock.example.org/v1
      kind: App
      resourceRef:
        name: subject
    of:
      apiVersion: null.repro.m.crossplane.io/v1alpha1
      kind: Resource
      resourceRef:
        name: database
    replayDeletion: true
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:02Z"
      observedGeneration: 1
      reason: Available
      status: "True"
      type: Ready
- apiVersion: null.repro.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/composition-resource-name: database
      crossplane.io/external-create-pending: "2026-12-25T22:16:04Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:16:04Z"
      crossplane.io/external-name: "1484695065400559949"
    creationTimestamp: "2026-12-25T22:16:04Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generateName: subject-jgwtm-
    generation: 2
    labels:
      crossplane.io/claim-name: subject
      crossplane.io/claim-namespace: paused-claim
      crossplane.io/composite: subject-jgwtm
      repro.crossplane.io/run: paused-claim
    name: subject-jgwtm-9f6634b8043b
    ownerReferences:
    - apiVersion: paused-claim.example.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: XDatabase
      name: subject-jgwtm
      uid: 3d3bc839-4575-4323-84a4-281ed3b412e3
    resourceVersion: "583"
    uid: 5ad7d684-f3b5-4163-8ef0-2ed8069d05d8
  spec:
    deletionPolicy: Delete
    forProvider:
      tags:
        version: "1"
    initProvider: {}
    managementPolicies:
    - '*'
    providerConfigRef:
      name: paused-claim
  status:
    atProvider:
      id: "1484695065400559949"
      tags:
        version: "1"
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:04Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:16:04Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:16:04Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: usage-deadlock
    name: usage-deadlock
    resourceVersion: "496"
    uid: 21bcb454-7f73-4e74-a145-e55ada01d9ac
  spec:
    asyncCondition: Stock
    pausedMessage: Stock
    track: Stock
  status:
    users: 1
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/composition-resource-name: database
      crossplane.io/external-create-pending: "2026-12-25T22:16:02Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:16:02Z"
      crossplane.io/external-name: "8825186774087978073"
      usage.crossplane.io/deletion-attempt-with-policy: Foreground
    creationTimestamp: "2026-12-25T22:16:02Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    labels:
      crossplane.io/composite: subject
      crossplane.io/in-use: "true"
      repro.crossplane.io/run: usage-deadlock
    name: database
    namespace: usage-deadlock
    ownerReferences:
    - apiVersion: usage-deadlock.example.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: App
      name: subject
      uid: 53666adb-1962-4291-8adb-c19f32a2c2ed
    resourceVersion: "707"
    uid: 2bb15cf0-d5ae-4eca-989c-c7d21d698536
  spec:
    forProvider:
      tags:
        version: "1"
    initProvider: {}
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: usage-deadlock
  status:
    atProvider:
      id: "8825186774087978073"
      tags:
        version: "1"
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:03Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:16:02Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:16:03Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    name: default
    namespace: usage-deadlock
    resourceVersion: "349"
    uid: 89b9629a-26f2-4372-b613-ec43f599f52e
- apiVersion: pkg.crossplane.io/v1
  kind: FunctionRevision
  metadata:
    annotations:
      crossplane.io/paused: "true"
    creationTimestamp: "2026-12-25T22:16:00Z"
    generation: 1
    labels:
      pkg.crossplane.io/package: function-repro
    name: function-repro
    resourceVersion: "341"
    uid: ab31c8a7-295f-4d42-9f88-679653925579
  spec:
    desiredState: Active
    ignoreCrossplaneConstraints: false
    image: localhost/function-repro:local
    packagePullPolicy: IfNotPresent
    revision: 1
    runtimeConfigRef:
      apiVersion: pkg.crossplane.io/v1beta1
      kind: DeploymentRuntimeConfig
      name: default
    skipDependencyResolution: false
  status:
    capabilities:
    - composition
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:00Z"
      message: Reconciliation (including deletion) is paused via the pause annotation
      observedGeneration: 1
      reason: ReconcilePaused
      status: "False"
      type: Synced
    endpoint: dns:///127.0.0.1:33245
- apiVersion: usage-deadlock.example.org/v1
  kind: App
  metadata:
    creationTimestamp: "2026-12-25T22:16:02Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:16:04Z"
    finalizers:
    - foregroundDeletion
    generation: 5
    labels:
      crossplane.io/composite: subject
      repro.crossplane.io/run: usage-deadlock
    name: subject
    namespace: usage-deadlock
    resourceVersion: "609"
    uid: 53666adb-1962-4291-8adb-c19f32a2c2ed
  spec:
    crossplane:
      compositionRef:
        name: usage-deadlock
      compositionRevisionRef:
        name: usage-deadlock-aac4958
      compositionUpdatePolicy: Automatic
      resourceRefs:
      - apiVersion: null.repro.m.crossplane.io/v1alpha1
        kind: Resource
        name: database
      - apiVersion: protection.crossplane.io/v1beta1
        kind: Usage
        name: app-uses-database
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:05Z"
      observedGeneration: 5
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:16:05Z"
      observedGeneration: 5
      reason: Deleting
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:16:05Z"
      observedGeneration: 5
      reason: WatchCircuitClosed
      status: "True"
      type: Responsive
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: paused-claim
    name: paused-claim
    resourceVersion: "581"
    uid: ad888d83-fb2e-4fc5-923f-2431015353da
  spec:
    asyncCondition: Stock
    pausedMessage: Stock
    track: Stock
  status:
    users: 1
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T22:16:02Z"
    finalizers:
    - finalizer.providerconfigusage.crossplane.io
    generation: 1
    labels:
      crossplane.io/provider-config: usage-deadlock
      crossplane.io/provider-config-kind: ClusterProviderConfig
    name: 2bb15cf0-d5ae-4eca-989c-c7d21d698536
    namespace: usage-deadlock
    ownerReferences:
    - apiVersion: null.repro.m.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Resource
      name: database
      uid: 2bb15cf0-d5ae-4eca-989c-c7d21d698536
    resourceVersion: "485"
    uid: 4e5f3870-0296-4015-97d0-66ce736885d9
  providerConfigRef:
    kind: ClusterProviderConfig
    name: usage-deadlock
  resourceRef:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    name: database
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T22:16:04Z"
    finalizers:
    - finalizer.providerconfigusage.crossplane.io
    generation: 1
    labels:
      crossplane.io/provider-config: paused-claim
    name: 5ad7d684-f3b5-4163-8ef0-2ed8069d05d8
    ownerReferences:
    - apiVersion: null.repro.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Resource
      name: subject-jgwtm-9f6634b8043b
      uid: 5ad7d684-f3b5-4163-8ef0-2ed8069d05d8
    resourceVersion: "558"
    uid: 24188d49-8c1b-4b76-abdf-93368d7c9fa8
  providerConfigRef:
    name: paused-claim
  resourceRef:
    apiVersion: null.repro.crossplane.io/v1alpha1
    kind: Resource
    name: subject-jgwtm-9f6634b8043b
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    annotations:
      controller-gen.kubebuilder.io/version: v0.23.0
    creationTimestamp: "2026-12-25T22:15:49Z"
    generation: 1
    name: resources.null.repro.m.crossplane.io
    resourceVersion: "225"
    uid: df9ccdb5-f414-4132-b5a7-2f186cfcc747
