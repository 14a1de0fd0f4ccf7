# Captured by TestExplainOnCore/composite-stuck-namespace, under -capture.
kinds:
- name: Secret
  namespaced: true
  resource: secrets
  version: v1
- name: Namespace
  resource: namespaces
  version: v1
- group: apiextensions.k8s.io
  name: CustomResourceDefinition
  resource: customresourcedefinitions
  version: v1
- group: apiextensions.crossplane.io
  name: CompositeResourceDefinition
  resource: compositeresourcedefinitions
  version: v2
- group: apiextensions.crossplane.io
  name: CompositionRevision
  resource: compositionrevisions
  version: v1
- group: apiextensions.crossplane.io
  name: Usage
  resource: usages
  role: usage
  version: v1beta1
- group: claim-hides-failing-delete.example.org
  name: XDatabase
  resource: xdatabases
  role: composite
  version: v1
- group: claim-hides-failing-delete.example.org
  name: Database
  namespaced: true
  resource: databases
  role: claim
  version: v1
- group: composite-stuck-namespace.example.org
  name: App
  namespaced: true
  resource: apps
  role: composite
  version: v1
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
  name: Database
  namespaced: true
  resource: databases
  role: claim
  version: v1
- group: paused-claim.example.org
  name: XDatabase
  resource: xdatabases
  role: composite
  version: v1
- group: pkg.crossplane.io
  name: FunctionRevision
  resource: functionrevisions
  role: package
  version: v1
- group: pkg.crossplane.io
  name: ProviderRevision
  resource: providerrevisions
  role: package
  version: v1
- group: pkg.crossplane.io
  name: Provider
  resource: providers
  role: package
  version: v1
- group: pkg.crossplane.io
  name: ConfigurationRevision
  resource: configurationrevisions
  role: package
  version: v1
- group: protection.crossplane.io
  name: Usage
  namespaced: true
  resource: usages
  role: usage
  version: v1beta1
- group: protection.crossplane.io
  name: ClusterUsage
  resource: clusterusages
  role: usage
  version: v1beta1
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
- group: random.repro.crossplane.io
  name: Password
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
  name: Password
  namespaced: true
  resource: passwords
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
  name: ProviderConfigUsage
  namespaced: true
  resource: providerconfigusages
  role: config-usage
  version: v1beta1
- group: repro.m.crossplane.io
  name: ProviderConfig
  namespaced: true
  resource: providerconfigs
  role: config
  version: v1beta1
- group: usage-deadlock.example.org
  name: App
  namespaced: true
  resource: apps
  role: composite
  version: v1
listed:
- group: apiextensions.crossplane.io
  kind: Usage
  name: ""
- group: protection.crossplane.io
  kind: Usage
  name: ""
- group: repro.m.crossplane.io
  kind: ProviderConfig
  name: ""
- group: repro.crossplane.io
  kind: ProviderConfig
  name: ""
- group: protection.crossplane.io
  kind: ClusterUsage
  name: ""
- group: pkg.crossplane.io
  kind: Provider
  name: ""
- group: pkg.crossplane.io
  kind: FunctionRevision
  name: ""
- group: pkg.crossplane.io
  kind: ProviderRevision
  name: ""
- group: repro.m.crossplane.io
  kind: ClusterProviderConfig
  name: ""
- group: repro.m.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: composite-stuck-namespace.example.org
  kind: App
  name: ""
- group: pkg.crossplane.io
  kind: ConfigurationRevision
  name: ""
- group: random.repro.m.crossplane.io
  kind: Password
  name: ""
- group: claim-hides-failing-delete.example.org
  kind: XDatabase
  name: ""
- group: paused-claim.example.org
  kind: Database
  name: ""
- group: random.repro.crossplane.io
  kind: ID
  name: ""
- kind: Secret
  name: ""
  namespace: composite-stuck-namespace
- group: random.repro.m.crossplane.io
  kind: Pet
  name: ""
- group: random.repro.m.crossplane.io
  kind: ID
  name: ""
- group: null.repro.crossplane.io
  kind: Resource
  name: ""
- group: random.repro.crossplane.io
  kind: Password
  name: ""
- group: repro.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: paused-claim.example.org
  kind: XDatabase
  name: ""
- group: claim-hides-failing-delete.example.org
  kind: Database
  name: ""
- group: random.repro.crossplane.io
  kind: Pet
  name: ""
- group: usage-deadlock.example.org
  kind: App
  name: ""
- group: null.repro.m.crossplane.io
  kind: Resource
  name: ""
now: "2026-12-25T22:16:22.187266304Z"
objects:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    deletionTimestamp: "2026-12-25T22:16:06Z"
    labels:
      kubernetes.io/metadata.name: composite-stuck-namespace
      repro.crossplane.io/run: composite-stuck-namespace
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
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:conditions:
            .: {}
            k:{"type":"NamespaceContentRemaining"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"NamespaceDeletionContentFailure"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"NamespaceDeletionDiscoveryFailure"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"NamespaceDeletionGroupVersionParsingFailure"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"NamespaceFinalizersRemaining"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-25T22:16:19Z"
    name: composite-stuck-namespace
    resourceVersion: "678"
    uid: 0293455f-8d11-4231-ac01-c9066d2335f3
  spec:
    finalizers:
    - kubernetes
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:12Z"
      message: All resources successfully discovered
      reason: ResourcesDiscovered
      status: "False"
      type: NamespaceDeletionDiscoveryFailure
    - lastTransitionTime: "2026-12-25T22:16:12Z"
      message: All legacy kube types successfully parsed
      reason: ParsedGroupVersions
      status: "False"
      type: NamespaceDeletionGroupVersionParsingFailure
    - lastTransitionTime: "2026-12-25T22:16:12Z"
      message: All content successfully deleted, may be waiting on finalization
      reason: ContentDeleted
      status: "False"
      type: NamespaceDeletionContentFailure
    - lastTransitionTime: "2026-12-25T22:16:12Z"
      message: 'Some resources are remaining: resources.null.repro.m.crossplane.io
        has 1 resource instances'
      reason: SomeResourcesRemain
      status: "True"
      type: NamespaceContentRemaining
    - lastTransitionTime: "2026-12-25T22:16:12Z"
      message: 'Some content in the namespace has finalizers remaining: finalizer.managedresource.crossplane.io
        in 1 resource instances'
      reason: SomeFinalizersRemain
      status: "True"
      type: NamespaceFinalizersRemaining
    phase: Terminating
- apiVersion: protection.crossplane.io/v1beta1
  kind: Usage
  metadata:
    annotations:
      crossplane.io/composition-resource-name: usage
      crossplane.io/usage-details: App/subject uses Resource/database
    creationTimestamp: "2026-12-25T22:16:02Z"
    finalizers:
    - usage.apiextensions.crossplane.io
    generation: 1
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
    resourceVersion: "490"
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
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:16:01Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: claim-hides-failing-delete
    name: claim-hides-failing-delete
    resourceVersion: "555"
    uid: 19969fdd-6bcc-4811-98e9-3c8c4ae5aec8
  spec:
    asyncCondition: Stock
    faults:
      delete:
        message: the resource is in use by another and cannot be deleted
        outcome: Fail
    pausedMessage: Stock
    track: Stock
  status:
    users: 1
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
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: composite-stuck-namespace
    name: composite-stuck-namespace
    resourceVersion: "642"
    uid: af12342b-a578-4629-8f9f-3ec8ab741447
  spec:
    asyncCondition: Stock
    pausedMessage: Stock
    track: Unfixed
  status: {}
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
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: usage-holds-namespace
    name: usage-holds-namespace
    resourceVersion: "674"
    uid: 04797ade-dd02-4f38-ae38-7354b6afc90e
  spec:
    asyncCondition: Stock
    pausedMessage: Stock
    track: FixedUnguarded
  status: {}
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
- apiVersion: claim-hides-failing-delete.example.org/v1
  kind: XDatabase
  metadata:
    creationTimestamp: "2026-12-25T22:16:03Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:16:06Z"
    finalizers:
    - foregroundDeletion
    generation: 5
    labels:
      crossplane.io/claim-name: subject
      crossplane.io/claim-namespace: claim-hides-failing-delete
      crossplane.io/composite: subject-7wfvm
      repro.crossplane.io/run: claim-hides-failing-delete
    name: subject-7wfvm
    resourceVersion: "636"
    uid: 7519ddf0-cadd-49d0-ae50-36f69adcbda5
  spec:
    claimRef:
      apiVersion: claim-hides-failing-delete.example.org/v1
      kind: Database
      name: subject
      namespace: claim-hides-failing-delete
    compositionRef:
      name: claim-hides-failing-delete
    compositionRevisionRef:
      name: claim-hides-failing-delete-87885d4
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - apiVersion: null.repro.crossplane.io/v1alpha1
      kind: Resource
      name: subject-7wfvm-882e74d22228
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:06Z"
      observedGeneration: 5
      reason: WatchCircuitClosed
      status: "True"
      type: Responsive
    - lastTransitionTime: "2026-12-25T22:16:06Z"
      observedGeneration: 5
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:16:06Z"
      observedGeneration: 5
      reason: Deleting
      status: "False"
      type: Ready
- apiVersion: paused-claim.example.org/v1
  kind: Database
  metadata:
    annotations:
      crossplane.io/paused: "true"
    creationTimestamp: "2026-12-25T22:16:03Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:16:11Z"
    finalizers:
    - finalizer.apiextensions.crossplane.io
    generation: 4
    labels:
      repro.crossplane.io/run: paused-claim
    name: subject
    namespace: paused-claim
    resourceVersion: "653"
    uid: 0be9d1c0-be8e-4396-a4b0-4b53257f3f78
  spec:
    compositeDeletePolicy: Background
    compositionRef:
      name: paused-claim
    compositionRevisionRef:
      name: paused-claim-1508cd8
    resourceRef:
      apiVersion: paused-claim.example.org/v1
      kind: XDatabase
      name: subject-jgwtm
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:12Z"
      message: Reconciliation (including deletion) is paused via the pause annotation
      observedGeneration: 4
      reason: ReconcilePaused
      status: "False"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:16:06Z"
      observedGeneration: 3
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
      crossplane.io/external-name: "1092697182749285382"
    creationTimestamp: "2026-12-25T22:16:04Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generateName: subject-7wfvm-
    generation: 2
    labels:
      crossplane.io/claim-name: subject
      crossplane.io/claim-namespace: claim-hides-failing-delete
      crossplane.io/composite: subject-7wfvm
      repro.crossplane.io/run: claim-hides-failing-delete
    name: subject-7wfvm-882e74d22228
    ownerReferences:
    - apiVersion: claim-hides-failing-delete.example.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: XDatabase
      name: subject-7wfvm
      uid: 7519ddf0-cadd-49d0-ae50-36f69adcbda5
    resourceVersion: "561"
    uid: 52addb7a-3195-41c7-980c-11241b2a3ed0
  spec:
    deletionPolicy: Delete
    forProvider:
      tags:
        version: "1"
    initProvider: {}
    managementPolicies:
    - '*'
    providerConfigRef:
      name: claim-hides-failing-delete
  status:
    atProvider:
      id: "1092697182749285382"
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
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T22:16:04Z"
    finalizers:
    - finalizer.providerconfigusage.crossplane.io
    generation: 1
    labels:
      crossplane.io/provider-config: claim-hides-failing-delete
    name: 52addb7a-3195-41c7-980c-11241b2a3ed0
    ownerReferences:
    - apiVersion: null.repro.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Resource
      name: subject-7wfvm-882e74d22228
      uid: 52addb7a-3195-41c7-980c-11241b2a3ed0
    resourceVersion: "542"
    uid: 5e44ed92-02b7-4f64-b1f1-b6aa72c396b4
  providerConfigRef:
    name: claim-hides-failing-delete
  resourceRef:
    apiVersion: null.repro.crossplane.io/v1alpha1
    kind: Resource
    name: subject-7wfvm-882e74d22228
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
- apiVersion: paused-claim.example.org/v1
  kind: XDatabase
  metadata:
    creationTimestamp: "2026-12-25T22:16:03Z"
    finalizers:
    - composite.apiextensions.crossplane.io
    generation: 4
    labels:
      crossplane.io/claim-name: subject
      crossplane.io/claim-namespace: paused-claim
      crossplane.io/composite: subject-jgwtm
      repro.crossplane.io/run: paused-claim
    name: subject-jgwtm
    resourceVersion: "620"
    uid: 3d3bc839-4575-4323-84a4-281ed3b412e3
  spec:
    claimRef:
      apiVersion: paused-claim.example.org/v1
      kind: Database
      name: subject
      namespace: paused-claim
    compositionRef:
      name: paused-claim
    compositionRevisionRef:
      name: paused-claim-1508cd8
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - apiVersion: null.repro.crossplane.io/v1alpha1
      kind: Resource
      name: subject-jgwtm-9f6634b8043b
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:04Z"
      observedGeneration: 4
      reason: WatchCircuitClosed
      status: "True"
      type: Responsive
    - lastTransitionTime: "2026-12-25T22:16:04Z"
      observedGeneration: 4
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:16:05Z"
      observedGeneration: 4
      reason: Available
      status: "True"
      type: Ready
- apiVersion: claim-hides-failing-delete.example.org/v1
  kind: Database
  metadata:
    creationTimestamp: "2026-12-25T22:16:03Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:16:06Z"
    finalizers:
    - finalizer.apiextensions.crossplane.io
    generation: 4
    labels:
      repro.crossplane.io/run: claim-hides-failing-delete
    name: subject
    namespace: claim-hides-failing-delete
    resourceVersion: "632"
    uid: b2554b35-b32e-4888-af69-23965697d165
  spec:
    compositeDeletePolicy: Foreground
    compositionRef:
      name: claim-hides-failing-delete
    compositionRevisionRef:
      name: claim-hides-failing-delete-87885d4
    resourceRef:
      apiVersion: claim-hides-failing-delete.example.org/v1
      kind: XDatabase
      name: subject-7wfvm
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:03Z"
      observedGeneration: 3
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:16:06Z"
      observedGeneration: 4
      reason: Deleting
      status: "False"
      type: Ready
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
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/composition-resource-name: database
      crossplane.io/external-create-pending: "2026-12-25T22:16:05Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:16:05Z"
      crossplane.io/external-name: "3653008678476419979"
    creationTimestamp: "2026-12-25T22:16:05Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:16:12Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 3
    labels:
      crossplane.io/composite: subject
      repro.crossplane.io/run: composite-stuck-namespace
    name: database
    namespace: composite-stuck-namespace
    ownerReferences:
    - apiVersion: composite-stuck-namespace.example.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: App
      name: subject
      uid: c3392d83-c360-44ba-a084-5507286e149b
    resourceVersion: "665"
    uid: dd7c84a9-a926-4cb4-a281-fcbecee8c595
  spec:
    forProvider:
      tags:
        version: "1"
    initProvider: {}
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: composite-stuck-namespace
  status:
    atProvider:
      id: "3653008678476419979"
      tags:
        version: "1"
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:05Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
    - lastTransitionTime: "2026-12-25T22:16:12Z"
      message: 'connect failed: cannot initialize the Terraform plugin SDK async external
        client: cannot get terraform setup: cannot track ProviderConfig usage: cannot
        apply ProviderConfigUsage: cannot create object: providerconfigusages.repro.m.crossplane.io
        "dd7c84a9-a926-4cb4-a281-fcbecee8c595" is forbidden: unable to create new
        content in namespace composite-stuck-namespace because it is being terminated'
      observedGeneration: 3
      reason: ReconcileError
      status: "False"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:16:06Z"
      reason: Available
      status: "True"
      type: Ready
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/composition-resource-name: database
      crossplane.io/external-create-pending: "2026-12-25T22:16:02Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:16:02Z"
      crossplane.io/external-name: "8825186774087978073"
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
    resourceVersion: "498"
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
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T22:16:01Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:16:02Z"
      crossplane.io/external-name: "5252980049622275294"
      usage.crossplane.io/deletion-attempt-with-policy: Background
    creationTimestamp: "2026-12-25T22:16:00Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    labels:
      repro.crossplane.io/run: usage-holds-namespace
    name: subject
    namespace: usage-holds-namespace
    resourceVersion: "675"
    uid: 80ed80ec-12b3-4ad5-95c1-a1afd1be2aac
  spec:
    forProvider:
      tags:
        version: "1"
    initProvider: {}
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: usage-holds-namespace
  status:
    atProvider:
      id: "5252980049622275294"
      tags:
        version: "1"
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:02Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:16:02Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:16:02Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata:
    creationTimestamp: "2026-12-25T22:16:01Z"
    generation: 1
    labels:
      crossplane.io/composition-hash: 87885d4468411bca1050e4b173d539df3873de8426751823160f02dc5064912
      crossplane.io/composition-name: claim-hides-failing-delete
      repro.crossplane.io/run: claim-hides-failing-delete
    name: claim-hides-failing-delete-87885d4
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: Composition
      name: claim-hides-failing-delete
      uid: e83660df-9b99-4a91-ad4e-a42390fad630
    resourceVersion: "415"
    uid: cb445c04-286a-4f24-b1b5-de5b9f0e39a3
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata:
    creationTimestamp: "2026-12-25T22:16:01Z"
    generation: 1
    labels:
      crossplane.io/composition-hash: ddaa649fd2eca2c8f0276986e9a31f85a69af92731e0113ee3a689757d54f89
      crossplane.io/composition-name: composite-stuck-namespace
      repro.crossplane.io/run: composite-stuck-namespace
    name: composite-stuck-namespace-ddaa649
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: Composition
      name: composite-stuck-namespace
      uid: ae71501f-0275-4510-b300-0416c60ca8c7
    resourceVersion: "407"
    uid: 6120cf70-ae6a-4893-bab5-7a7d951dbef1
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata:
    creationTimestamp: "2026-12-25T22:16:01Z"
    generation: 1
    labels:
      crossplane.io/composition-hash: 1508cd850db0ffe17b4b680b1a0ede7741b16ba79c7391d6864c50676d81fba
      crossplane.io/composition-name: paused-claim
      repro.crossplane.io/run: paused-claim
    name: paused-claim-1508cd8
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: Composition
      name: paused-claim
      uid: 937f1095-0d6a-4d85-9af8-e38272635f33
    resourceVersion: "405"
    uid: a0eb853b-b9ec-4e33-8e10-f7c7c47d6728
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata:
    creationTimestamp: "2026-12-25T22:16:01Z"
    generation: 1
    labels:
      crossplane.io/composition-hash: aac495883ec9d6b9e83a10fa55b24ede79332edd4a6d1e6e29d4eabe32b1ccd
      crossplane.io/composition-name: usage-deadlock
      repro.crossplane.io/run: usage-deadlock
    name: usage-deadlock-aac4958
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: Composition
      name: usage-deadlock
      uid: ce71cc79-8dd8-4668-9db6-2672281a901b
    resourceVersion: "404"
    uid: cdea71aa-2939-4efe-b1c0-349db0701552
- apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    finalizers:
    - defined.apiextensions.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: composite-stuck-namespace
    name: apps.composite-stuck-namespace.example.org
    resourceVersion: "447"
    uid: 215df1ec-9aeb-4d2f-a3c0-fa558aca8362
  spec:
    defaultCompositeDeletePolicy: Background
    defaultCompositionUpdatePolicy: Automatic
    group: composite-stuck-namespace.example.org
    names:
      kind: App
      plural: apps
    scope: Namespaced
    versions:
    - name: v1
      referenceable: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
          type: object
      served: true
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:02Z"
      observedGeneration: 1
      reason: WatchingCompositeResource
      status: "True"
      type: Established
    controllers:
      compositeResourceClaimType:
        apiVersion: ""
        kind: ""
      compositeResourceType:
        apiVersion: composite-stuck-namespace.example.org/v1
        kind: App
- apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    finalizers:
    - defined.apiextensions.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: usage-deadlock
    name: apps.usage-deadlock.example.org
    resourceVersion: "429"
    uid: 150f9445-3a08-4c23-b92c-9c0f0e349901
  spec:
    defaultCompositeDeletePolicy: Background
    defaultCompositionUpdatePolicy: Automatic
    group: usage-deadlock.example.org
    names:
      kind: App
      plural: apps
    scope: Namespaced
    versions:
    - name: v1
      referenceable: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
          type: object
      served: true
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:01Z"
      observedGeneration: 1
      reason: WatchingCompositeResource
      status: "True"
      type: Established
    controllers:
      compositeResourceClaimType:
        apiVersion: ""
        kind: ""
      compositeResourceType:
        apiVersion: usage-deadlock.example.org/v1
        kind: App
- apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    finalizers:
    - defined.apiextensions.crossplane.io
    - offered.apiextensions.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: claim-hides-failing-delete
    name: xdatabases.claim-hides-failing-delete.example.org
    resourceVersion: "521"
    uid: e844b6ed-a494-4000-a564-3f6f9be87be7
  spec:
    claimNames:
      kind: Database
      plural: databases
    defaultCompositeDeletePolicy: Background
    defaultCompositionUpdatePolicy: Automatic
    group: claim-hides-failing-delete.example.org
    names:
      kind: XDatabase
      plural: xdatabases
    scope: LegacyCluster
    versions:
    - name: v1
      referenceable: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
          type: object
      served: true
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:03Z"
      observedGeneration: 1
      reason: WatchingCompositeResource
      status: "True"
      type: Established
    - lastTransitionTime: "2026-12-25T22:16:03Z"
      observedGeneration: 1
      reason: WatchingCompositeResourceClaim
      status: "True"
      type: Offered
    controllers:
      compositeResourceClaimType:
        apiVersion: claim-hides-failing-delete.example.org/v1
        kind: Database
      compositeResourceType:
        apiVersion: claim-hides-failing-delete.example.org/v1
        kind: XDatabase
- apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    finalizers:
    - defined.apiextensions.crossplane.io
    - offered.apiextensions.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: paused-claim
    name: xdatabases.paused-claim.example.org
    resourceVersion: "520"
    uid: ada75e7c-29fd-4d54-a933-6e64e7fd68f5
  spec:
    claimNames:
      kind: Database
      plural: databases
    defaultCompositeDeletePolicy: Background
    defaultCompositionUpdatePolicy: Automatic
    group: paused-claim.example.org
    names:
      kind: XDatabase
      plural: xdatabases
    scope: LegacyCluster
    versions:
    - name: v1
      referenceable: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
          type: object
      served: true
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:16:03Z"
      observedGeneration: 1
      reason: WatchingCompositeResource
      status: "True"
      type: Established
    - lastTransitionTime: "2026-12-25T22:16:03Z"
      observedGeneration: 1
      reason: WatchingCompositeResourceClaim
      status: "True"
      type: Offered
    controllers:
      compositeResourceClaimType:
        apiVersion: paused-claim.example.org/v1
        kind: Database
      compositeResourceType:
        apiVersion: paused-claim.example.org/v1
        kind: XDatabase
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    generation: 1
    labels:
      repro.crossplane.io/run: composite-stuck-namespace
    name: apps.composite-stuck-namespace.example.org
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: CompositeResourceDefinition
      name: apps.composite-stuck-namespace.example.org
      uid: 215df1ec-9aeb-4d2f-a3c0-fa558aca8362
    resourceVersion: "385"
    uid: b034f49e-1c4c-4a81-aca0-a7f8d2bf304f
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:00Z"
    generation: 1
    labels:
      repro.crossplane.io/run: usage-deadlock
    name: apps.usage-deadlock.example.org
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: CompositeResourceDefinition
      name: apps.usage-deadlock.example.org
      uid: 150f9445-3a08-4c23-b92c-9c0f0e349901
    resourceVersion: "375"
    uid: 163d1a9c-732e-4a08-8579-e6bdfc9ad8da
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:01Z"
    generation: 1
    labels:
      repro.crossplane.io/run: claim-hides-failing-delete
    name: databases.claim-hides-failing-delete.example.org
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: CompositeResourceDefinition
      name: xdatabases.claim-hides-failing-delete.example.org
      uid: e844b6ed-a494-4000-a564-3f6f9be87be7
    resourceVersion: "433"
    uid: 6b2a1faf-d9d9-4fd0-aa4f-fca13897448c
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:01Z"
    generation: 1
    labels:
      repro.crossplane.io/run: paused-claim
    name: databases.paused-claim.example.org
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: CompositeResourceDefinition
      name: xdatabases.paused-claim.example.org
      uid: ada75e7c-29fd-4d54-a933-6e64e7fd68f5
    resourceVersion: "425"
    uid: 0ec4139a-0311-45cd-beed-e3a9ee7e86e4
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:01Z"
    generation: 1
    labels:
      repro.crossplane.io/run: claim-hides-failing-delete
    name: xdatabases.claim-hides-failing-delete.example.org
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: CompositeResourceDefinition
      name: xdatabases.claim-hides-failing-delete.example.org
      uid: e844b6ed-a494-4000-a564-3f6f9be87be7
    resourceVersion: "418"
    uid: b1157ff5-c8c4-467b-8e3b-9b8741b37754
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:16:01Z"
    generation: 1
    labels:
      repro.crossplane.io/run: paused-claim
    name: xdatabases.paused-claim.example.org
    ownerReferences:
    - apiVersion: apiextensions.crossplane.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: CompositeResourceDefinition
      name: xdatabases.paused-claim.example.org
      uid: ada75e7c-29fd-4d54-a933-6e64e7fd68f5
    resourceVersion: "406"
    uid: 83d33b40-ae43-4509-97b8-0aa7ad42f8eb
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
