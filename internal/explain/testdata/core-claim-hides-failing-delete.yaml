# Captured by TestExplainOnCore/claim-hides-failing-delete, under -capture.
kinds:
- name: Namespace
  resource: namespaces
  version: v1
- name: Secret
  namespaced: true
  resource: secrets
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
  name: ID
  resource: ids
  role: managed
  version: v1alpha1
- group: random.repro.crossplane.io
  name: Pet
  resource: pets
  role: managed
  version: v1alpha1
- group: random.repro.crossplane.io
  name: Password
  resource: passwords
  role: managed
  version: v1alpha1
- group: random.repro.m.crossplane.io
  name: ID
  namespaced: true
  resource: ids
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
- group: repro.crossplane.io
  name: ProviderConfigUsage
  resource: providerconfigusages
  role: config-usage
  version: v1beta1
- group: repro.crossplane.io
  name: ProviderConfig
  resource: providerconfigs
  role: config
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
- group: random.repro.crossplane.io
  kind: ID
  name: ""
- group: protection.crossplane.io
  kind: Usage
  name: ""
- group: apiextensions.crossplane.io
  kind: Usage
  name: ""
- group: pkg.crossplane.io
  kind: FunctionRevision
  name: ""
- group: random.repro.m.crossplane.io
  kind: ID
  name: ""
- group: random.repro.crossplane.io
  kind: Password
  name: ""
- group: random.repro.m.crossplane.io
  kind: Pet
  name: ""
- group: pkg.crossplane.io
  kind: ProviderRevision
  name: ""
- group: pkg.crossplane.io
  kind: Provider
  name: ""
- group: pkg.crossplane.io
  kind: ConfigurationRevision
  name: ""
- group: null.repro.crossplane.io
  kind: Resource
  name: ""
- group: null.repro.m.crossplane.io
  kind: Resource
  name: ""
- group: claim-hides-failing-delete.example.org
  kind: Database
  name: ""
- group: composite-stuck-namespace.example.org
  kind: App
  name: ""
- group: usage-deadlock.example.org
  kind: App
  name: ""
- group: repro.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: repro.m.crossplane.io
  kind: ClusterProviderConfig
  name: ""
- group: repro.crossplane.io
  kind: ProviderConfig
  name: ""
- group: random.repro.m.crossplane.io
  kind: Password
  name: ""
- group: random.repro.crossplane.io
  kind: Pet
  name: ""
- group: protection.crossplane.io
  kind: ClusterUsage
  name: ""
- group: claim-hides-failing-delete.example.org
  kind: XDatabase
  name: ""
- kind: Secret
  name: ""
  namespace: claim-hides-failing-delete
- group: repro.m.crossplane.io
  kind: ProviderConfig
  name: ""
- group: repro.m.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- kind: ServiceAccount
  name: ""
  namespace: claim-hides-failing-delete
now: "2026-12-25T22:09:29.120751669Z"
objects:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
    labels:
      kubernetes.io/metadata.name: claim-hides-failing-delete
      repro.crossplane.io/run: claim-hides-failing-delete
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
      time: "2026-12-25T22:08:53Z"
    name: claim-hides-failing-delete
    resourceVersion: "351"
    uid: 9ec402f3-7117-4406-933d-be403ea3da38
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
    creationTimestamp: "2026-12-25T22:09:01Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:09:23Z"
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
      uid: 64b597c9-447e-4d22-9a4e-602edd40e654
    resourceVersion: "725"
    uid: 0dc3815b-dd7f-41bb-a352-bcacb530f196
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
    - lastTransitionTime: "2026-12-25T22:09:04Z"
      observedGeneration: 1
      reason: Available
      status: "True"
      type: Ready
- apiVersion: protection.crossplane.io/v1beta1
  kind: Usage
  metadata:
    annotations:
      crossplane.io/usage-details: Resource/reports uses Resource/subject in namespace
        usage-holds-namespace
    creationTimestamp: "2026-12-25T22:08:54Z"
    finalizers:
    - usage.apiextensions.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: usage-holds-namespace
    name: keep
    namespace: usage-holds-namespace-platform
    ownerReferences:
    - apiVersion: null.repro.m.crossplane.io/v1alpha1
      kind: Resource
      name: reports
      uid: 15d6eaca-39e0-4d20-b137-9b4eb54eed94
    resourceVersion: "446"
    uid: c86a2c95-53d4-42ff-b32e-b05411e70b31
  spec:
    by:
      apiVersion: null.repro.m.crossplane.io/v1alpha1
      kind: Resource
      resourceRef:
        name: reports
    of:
      apiVersion: null.repro.m.crossplane.io/v1alpha1
      kind: Resource
      resourceRef:
        name: subject
        namespace: usage-holds-namespace
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:08:56Z"
      observedGeneration: 1
      reason: Available
      status: "True"
      type: Ready
- apiVersion: pkg.crossplane.io/v1
  kind: FunctionRevision
  metadata:
    annotations:
      crossplane.io/paused: "true"
    creationTimestamp: "2026-12-25T22:08:52Z"
    generation: 1
    labels:
      pkg.crossplane.io/package: function-repro
    name: function-repro
    resourceVersion: "383"
    uid: 743d44fd-c15b-4f32-b0ae-004a72ed7105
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
    - lastTransitionTime: "2026-12-25T22:08:53Z"
      message: Reconciliation (including deletion) is paused via the pause annotation
      observedGeneration: 1
      reason: ReconcilePaused
      status: "False"
      type: Synced
    endpoint: dns:///127.0.0.1:44973
- apiVersion: null.repro.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/composition-resource-name: database
      crossplane.io/external-create-pending: "2026-12-25T22:08:59Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:08:59Z"
      crossplane.io/external-name: "4428245176499114910"
    creationTimestamp: "2026-12-25T22:08:59Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:09:24Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    - foregroundDeletion
    generateName: subject-htnz9-
    generation: 3
    labels:
      crossplane.io/claim-name: subject
      crossplane.io/claim-namespace: claim-hides-failing-delete
      crossplane.io/composite: subject-htnz9
      repro.crossplane.io/run: claim-hides-failing-delete
    name: subject-htnz9-716018f02040
    ownerReferences:
    - apiVersion: claim-hides-failing-delete.example.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: XDatabase
      name: subject-htnz9
      uid: 654e139a-848d-4730-85bf-c4b580d0ca67
    resourceVersion: "743"
    uid: d23babdc-ec73-47be-853e-64572b561d34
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
      id: "4428245176499114910"
      tags:
        version: "1"
    conditions:
    - lastTransitionTime: "2026-12-25T22:09:26Z"
      observedGeneration: 3
      reason: Deleting
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:09:24Z"
      message: 'delete failed: async delete failed: failed to delete the resource:
        [{0 the resource is in use by another and cannot be deleted  []}]'
      observedGeneration: 3
      reason: ReconcileError
      status: "False"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:00Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/composition-resource-name: database
      crossplane.io/external-create-pending: "2026-12-25T22:09:01Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:09:01Z"
      crossplane.io/external-name: "6010961163876004051"
      usage.crossplane.io/deletion-attempt-with-policy: Foreground
    creationTimestamp: "2026-12-25T22:09:01Z"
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
      uid: 64b597c9-447e-4d22-9a4e-602edd40e654
    resourceVersion: "728"
    uid: 5ea29e4c-fe65-4de3-b7a1-9b42ca728892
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
      id: "6010961163876004051"
      tags:
        version: "1"
    conditions:
    - lastTransitionTime: "2026-12-25T22:09:02Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:09:01Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:02Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T22:08:54Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:08:54Z"
      crossplane.io/external-name: "17301381329835644"
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    labels:
      repro.crossplane.io/run: usage-holds-namespace
    name: reports
    namespace: usage-holds-namespace-platform
    resourceVersion: "447"
    uid: 15d6eaca-39e0-4d20-b137-9b4eb54eed94
  spec:
    forProvider: {}
    initProvider: {}
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: usage-holds-namespace
  status:
    atProvider:
      id: "17301381329835644"
    conditions:
    - lastTransitionTime: "2026-12-25T22:08:56Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:08:55Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:08:56Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T22:08:54Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:08:54Z"
      crossplane.io/external-name: "3984207297761683940"
      usage.crossplane.io/deletion-attempt-with-policy: Background
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    labels:
      crossplane.io/in-use: "true"
      repro.crossplane.io/run: usage-holds-namespace
    name: subject
    namespace: usage-holds-namespace
    resourceVersion: "656"
    uid: 160a886b-ecc2-4361-b35d-3a7243960d45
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
      id: "3984207297761683940"
      tags:
        version: "1"
    conditions:
    - lastTransitionTime: "2026-12-25T22:08:56Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:09:03Z"
      message: 'connect failed: cannot initialize the Terraform plugin SDK async external
        client: cannot get terraform setup: cannot track ProviderConfig usage: cannot
        apply ProviderConfigUsage: cannot create object: providerconfigusages.repro.m.crossplane.io
        "160a886b-ecc2-4361-b35d-3a7243960d45" is forbidden: unable to create new
        content in namespace usage-holds-namespace because it is being terminated'
      observedGeneration: 2
      reason: ReconcileError
      status: "False"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:08:56Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
- apiVersion: claim-hides-failing-delete.example.org/v1
  kind: Database
  metadata:
    creationTimestamp: "2026-12-25T22:08:57Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:09:02Z"
    finalizers:
    - finalizer.apiextensions.crossplane.io
    generation: 5
    labels:
      repro.crossplane.io/run: claim-hides-failing-delete
    name: subject
    namespace: claim-hides-failing-delete
    resourceVersion: "627"
    uid: 4699a549-f931-48b7-9ff1-3932c6d1d7a0
  spec:
    compositeDeletePolicy: Foreground
    compositionRef:
      name: claim-hides-failing-delete
    compositionRevisionRef:
      name: claim-hides-failing-delete-87885d4
    resourceRef:
      apiVersion: claim-hides-failing-delete.example.org/v1
      kind: XDatabase
      name: subject-htnz9
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:08:59Z"
      observedGeneration: 4
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:02Z"
      observedGeneration: 5
      reason: Deleting
      status: "False"
      type: Ready
- apiVersion: usage-deadlock.example.org/v1
  kind: App
  metadata:
    creationTimestamp: "2026-12-25T22:08:59Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:09:04Z"
    finalizers:
    - foregroundDeletion
    generation: 5
    labels:
      crossplane.io/composite: subject
      repro.crossplane.io/run: usage-deadlock
    name: subject
    namespace: usage-deadlock
    resourceVersion: "667"
    uid: 64b597c9-447e-4d22-9a4e-602edd40e654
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
    - lastTransitionTime: "2026-12-25T22:09:05Z"
      observedGeneration: 5
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:05Z"
      observedGeneration: 5
      reason: Deleting
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:09:05Z"
      observedGeneration: 5
      reason: WatchCircuitClosed
      status: "True"
      type: Responsive
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T22:08:59Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:09:24Z"
    finalizers:
    - finalizer.providerconfigusage.crossplane.io
    generation: 2
    labels:
      crossplane.io/provider-config: claim-hides-failing-delete
    name: d23babdc-ec73-47be-853e-64572b561d34
    ownerReferences:
    - apiVersion: null.repro.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Resource
      name: subject-htnz9-716018f02040
      uid: d23babdc-ec73-47be-853e-64572b561d34
    resourceVersion: "732"
    uid: a98bdd66-ad51-4e12-82ed-6c7c2b012ba0
  providerConfigRef:
    name: claim-hides-failing-delete
  resourceRef:
    apiVersion: null.repro.crossplane.io/v1alpha1
    kind: Resource
    name: subject-htnz9-716018f02040
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: composite-stuck-namespace
    name: composite-stuck-namespace
    resourceVersion: "741"
    uid: c860fe52-9a9f-47f1-a25d-5b4b43e89506
  spec:
    asyncCondition: Stock
    pausedMessage: Stock
    track: Unfixed
  status: {}
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: usage-deadlock
    name: usage-deadlock
    resourceVersion: "604"
    uid: 67ed7828-0018-4478-aecc-942ca205acdc
  spec:
    asyncCondition: Stock
    pausedMessage: Stock
    track: Stock
  status:
    users: 1
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: usage-holds-namespace
    name: usage-holds-namespace
    resourceVersion: "648"
    uid: c941ff06-7815-4028-b24a-b27974c108de
  spec:
    asyncCondition: Stock
    pausedMessage: Stock
    track: Fixed
  status:
    users: 1
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: claim-hides-failing-delete
    name: claim-hides-failing-delete
    resourceVersion: "541"
    uid: a089085a-3e5e-4340-afa5-03dedffcbe42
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
- apiVersion: claim-hides-failing-delete.example.org/v1
  kind: XDatabase
  metadata:
    creationTimestamp: "2026-12-25T22:08:58Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:09:02Z"
    finalizers:
    - foregroundDeletion
    generation: 5
    labels:
      crossplane.io/claim-name: subject
      crossplane.io/claim-namespace: claim-hides-failing-delete
      crossplane.io/composite: subject-htnz9
      repro.crossplane.io/run: claim-hides-failing-delete
    name: subject-htnz9
    resourceVersion: "643"
    uid: 654e139a-848d-4730-85bf-c4b580d0ca67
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
      name: subject-htnz9-716018f02040
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:09:02Z"
      observedGeneration: 5
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:03Z"
      observedGeneration: 5
      reason: Deleting
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:09:03Z"
      observedGeneration: 5
      reason: WatchCircuitClosed
      status: "True"
      type: Responsive
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T22:09:01Z"
    finalizers:
    - finalizer.providerconfigusage.crossplane.io
    generation: 1
    labels:
      crossplane.io/provider-config: usage-deadlock
      crossplane.io/provider-config-kind: ClusterProviderConfig
    name: 5ea29e4c-fe65-4de3-b7a1-9b42ca728892
    namespace: usage-deadlock
    ownerReferences:
    - apiVersion: null.repro.m.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Resource
      name: database
      uid: 5ea29e4c-fe65-4de3-b7a1-9b42ca728892
    resourceVersion: "606"
    uid: e3e5da16-918f-4718-8d13-399072ba7fd0
  providerConfigRef:
    kind: ClusterProviderConfig
    name: usage-deadlock
  resourceRef:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    name: database
- apiVersion: repro.m.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T22:08:54Z"
    generation: 1
    labels:
      crossplane.io/provider-config: usage-holds-namespace
      crossplane.io/provider-config-kind: ClusterProviderConfig
    name: 15d6eaca-39e0-4d20-b137-9b4eb54eed94
    namespace: usage-holds-namespace-platform
    ownerReferences:
    - apiVersion: null.repro.m.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Resource
      name: reports
      uid: 15d6eaca-39e0-4d20-b137-9b4eb54eed94
    resourceVersion: "397"
    uid: 1528044a-5d07-4863-971a-6c8902428097
  providerConfigRef:
    kind: ClusterProviderConfig
    name: usage-holds-namespace
  resourceRef:
    apiVersion: null.repro.m.crossplane.io/v1alpha1
    kind: Resource
    name: reports
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
    name: default
    namespace: claim-hides-failing-delete
    resourceVersion: "359"
    uid: d1c38546-7add-4c9a-b53e-f7a4315cea8e
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    annotations:
      controller-gen.kubebuilder.io/version: v0.23.0
    creationTimestamp: "2026-12-25T22:08:28Z"
    generation: 1
    name: resources.null.repro.crossplane.io
    resourceVersion: "257"
    uid: 95dca6ee-f2e6-4808-90e1-6474f89e9afb
