# Captured by TestExplainOnCore/composite-stuck-namespace, under -capture.
kinds:
- name: Namespace
  resource: namespaces
  version: v1
- name: Secret
  namespaced: true
  resource: secrets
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
  name: ConfigurationRevision
  resource: configurationrevisions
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
- group: pkg.crossplane.io
  name: Provider
  resource: providers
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
  name: ID
  namespaced: true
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
  name: ProviderConfigUsage
  namespaced: true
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
- group: apiextensions.crossplane.io
  kind: Usage
  name: ""
- group: random.repro.m.crossplane.io
  kind: ID
  name: ""
- group: random.repro.m.crossplane.io
  kind: Password
  name: ""
- group: random.repro.m.crossplane.io
  kind: Pet
  name: ""
- group: repro.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: pkg.crossplane.io
  kind: ConfigurationRevision
  name: ""
- group: null.repro.m.crossplane.io
  kind: Resource
  name: ""
- group: protection.crossplane.io
  kind: ClusterUsage
  name: ""
- group: pkg.crossplane.io
  kind: ProviderRevision
  name: ""
- group: pkg.crossplane.io
  kind: FunctionRevision
  name: ""
- group: paused-claim.example.org
  kind: XDatabase
  name: ""
- group: random.repro.crossplane.io
  kind: Pet
  name: ""
- group: protection.crossplane.io
  kind: Usage
  name: ""
- group: null.repro.crossplane.io
  kind: Resource
  name: ""
- group: repro.crossplane.io
  kind: ProviderConfig
  name: ""
- group: usage-deadlock.example.org
  kind: App
  name: ""
- group: repro.m.crossplane.io
  kind: ClusterProviderConfig
  name: ""
- group: claim-hides-failing-delete.example.org
  kind: Database
  name: ""
- group: repro.m.crossplane.io
  kind: ProviderConfig
  name: ""
- group: random.repro.crossplane.io
  kind: Password
  name: ""
- group: repro.m.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: composite-stuck-namespace.example.org
  kind: App
  name: ""
- group: claim-hides-failing-delete.example.org
  kind: XDatabase
  name: ""
- group: paused-claim.example.org
  kind: Database
  name: ""
- group: pkg.crossplane.io
  kind: Provider
  name: ""
- kind: Secret
  name: ""
  namespace: composite-stuck-namespace
now: "2026-12-25T22:09:17.656231789Z"
objects:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-25T22:08:52Z"
    deletionTimestamp: "2026-12-25T22:09:02Z"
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
      time: "2026-12-25T22:08:52Z"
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
      time: "2026-12-25T22:09:08Z"
    name: composite-stuck-namespace
    resourceVersion: "682"
    uid: 12697f0b-41b9-4b97-bbf5-481cf6e27a3b
  spec:
    finalizers:
    - kubernetes
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:09:08Z"
      message: All resources successfully discovered
      reason: ResourcesDiscovered
      status: "False"
      type: NamespaceDeletionDiscoveryFailure
    - lastTransitionTime: "2026-12-25T22:09:08Z"
      message: All legacy kube types successfully parsed
      reason: ParsedGroupVersions
      status: "False"
      type: NamespaceDeletionGroupVersionParsingFailure
    - lastTransitionTime: "2026-12-25T22:09:08Z"
      message: All content successfully deleted, may be waiting on finalization
      reason: ContentDeleted
      status: "False"
      type: NamespaceDeletionContentFailure
    - lastTransitionTime: "2026-12-25T22:09:08Z"
      message: 'Some resources are remaining: apps.composite-stuck-namespace.example.org
        has 1 resource instances, resources.null.repro.m.crossplane.io has 1 resource
        instances'
      reason: SomeResourcesRemain
      status: "True"
      type: NamespaceContentRemaining
    - lastTransitionTime: "2026-12-25T22:09:08Z"
      message: 'Some content in the namespace has finalizers remaining: composite.apiextensions.crossplane.io
        in 1 resource instances, finalizer.managedresource.crossplane.io in 1 resource
        instances'
      reason: SomeFinalizersRemain
      status: "True"
      type: NamespaceFinalizersRemaining
    phase: Terminating
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T22:08:59Z"
    finalizers:
    - finalizer.providerconfigusage.crossplane.io
    generation: 1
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
    resourceVersion: "528"
    uid: a98bdd66-ad51-4e12-82ed-6c7c2b012ba0
  providerConfigRef:
    name: claim-hides-failing-delete
  resourceRef:
    apiVersion: null.repro.crossplane.io/v1alpha1
    kind: Resource
    name: subject-htnz9-716018f02040
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T22:08:59Z"
    finalizers:
    - finalizer.providerconfigusage.crossplane.io
    generation: 1
    labels:
      crossplane.io/provider-config: paused-claim
    name: f47c6e68-7292-4bfe-ae9c-7caa42896bf1
    ownerReferences:
    - apiVersion: null.repro.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Resource
      name: subject-vrsjc-41d0209e2c52
      uid: f47c6e68-7292-4bfe-ae9c-7caa42896bf1
    resourceVersion: "573"
    uid: 5cce6ed9-42e4-424c-bcfb-2613dda1d0c8
  providerConfigRef:
    name: paused-claim
  resourceRef:
    apiVersion: null.repro.crossplane.io/v1alpha1
    kind: Resource
    name: subject-vrsjc-41d0209e2c52
- apiVersion: null.repro.m.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/composition-resource-name: database
      crossplane.io/external-create-pending: "2026-12-25T22:09:00Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:09:00Z"
      crossplane.io/external-name: "7602426289746474088"
    creationTimestamp: "2026-12-25T22:09:00Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:09:08Z"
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
      uid: 342cbc6b-a8ed-4a56-a5f7-de55ac2b6b3e
    resourceVersion: "679"
    uid: 3d55e3ca-76e5-4b04-82fa-58bf72ef8c56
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
      id: "7602426289746474088"
      tags:
        version: "1"
    conditions:
    - lastTransitionTime: "2026-12-25T22:09:02Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:09:08Z"
      message: 'connect failed: cannot initialize the Terraform plugin SDK async external
        client: cannot get terraform setup: cannot track ProviderConfig usage: cannot
        apply ProviderConfigUsage: cannot create object: providerconfigusages.repro.m.crossplane.io
        "3d55e3ca-76e5-4b04-82fa-58bf72ef8c56" is forbidden: unable to create new
        content in namespace composite-stuck-namespace because it is being terminated'
      observedGeneration: 3
      reason: ReconcileError
      status: "False"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:02Z"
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
    resourceVersion: "658"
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
- apiVersion: paused-claim.example.org/v1
  kind: XDatabase
  metadata:
    creationTimestamp: "2026-12-25T22:08:58Z"
    finalizers:
    - composite.apiextensions.crossplane.io
    generation: 4
    labels:
      crossplane.io/claim-name: subject
      crossplane.io/claim-namespace: paused-claim
      crossplane.io/composite: subject-vrsjc
      repro.crossplane.io/run: paused-claim
    name: subject-vrsjc
    resourceVersion: "628"
    uid: 39933e62-6cf6-4dfc-8595-c730e44b6dda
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
      name: subject-vrsjc-41d0209e2c52
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:08:59Z"
      observedGeneration: 4
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:02Z"
      observedGeneration: 4
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:09:00Z"
      observedGeneration: 4
      reason: WatchCircuitClosed
      status: "True"
      type: Responsive
- apiVersion: protection.crossplane.io/v1beta1
  kind: Usage
  metadata:
    annotations:
      crossplane.io/composition-resource-name: usage
      crossplane.io/usage-details: App/subject uses Resource/database
    creationTimestamp: "2026-12-25T22:09:01Z"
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
      uid: 64b597c9-447e-4d22-9a4e-602edd40e654
    resourceVersion: "659"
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
- apiVersion: null.repro.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/composition-resource-name: database
      crossplane.io/external-create-pending: "2026-12-25T22:08:59Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:08:59Z"
      crossplane.io/external-name: "4428245176499114910"
    creationTimestamp: "2026-12-25T22:08:59Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generateName: subject-htnz9-
    generation: 2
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
    resourceVersion: "570"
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
    - lastTransitionTime: "2026-12-25T22:09:00Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T22:08:59Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:00Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
- apiVersion: null.repro.crossplane.io/v1alpha1
  kind: Resource
  metadata:
    annotations:
      crossplane.io/composition-resource-name: database
      crossplane.io/external-create-pending: "2026-12-25T22:09:00Z"
      crossplane.io/external-create-succeeded: "2026-12-25T22:09:00Z"
      crossplane.io/external-name: "3073095583222165178"
    creationTimestamp: "2026-12-25T22:08:59Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generateName: subject-vrsjc-
    generation: 2
    labels:
      crossplane.io/claim-name: subject
      crossplane.io/claim-namespace: paused-claim
      crossplane.io/composite: subject-vrsjc
      repro.crossplane.io/run: paused-claim
    name: subject-vrsjc-41d0209e2c52
    ownerReferences:
    - apiVersion: paused-claim.example.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: XDatabase
      name: subject-vrsjc
      uid: 39933e62-6cf6-4dfc-8595-c730e44b6dda
    resourceVersion: "595"
    uid: f47c6e68-7292-4bfe-ae9c-7caa42896bf1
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
      id: "3073095583222165178"
      tags:
        version: "1"
    conditions:
    - lastTransitionTime: "2026-12-25T22:09:00Z"
      reason: Success
      status: "True"
      type: LastAsyncOperation
    - lastTransitionTime: "2026-12-25T22:09:00Z"
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:01Z"
      reason: Available
      status: "True"
      type: Ready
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
- apiVersion: repro.crossplane.io/v1beta1
  kind: ProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: paused-claim
    name: paused-claim
    resourceVersion: "566"
    uid: 902195b7-818a-4cdd-a640-313d505c6dda
  spec:
    asyncCondition: Stock
    pausedMessage: Stock
    track: Stock
  status:
    users: 1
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
    resourceVersion: "636"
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
- apiVersion: paused-claim.example.org/v1
  kind: Database
  metadata:
    annotations:
      crossplane.io/paused: "true"
    creationTimestamp: "2026-12-25T22:08:57Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T22:09:08Z"
    finalizers:
    - finalizer.apiextensions.crossplane.io
    generation: 4
    labels:
      repro.crossplane.io/run: paused-claim
    name: subject
    namespace: paused-claim
    resourceVersion: "681"
    uid: 51ba9c69-696c-4321-9b03-b51263ff2c15
  spec:
    compositeDeletePolicy: Background
    compositionRef:
      name: paused-claim
    compositionRevisionRef:
      name: paused-claim-1508cd8
    resourceRef:
      apiVersion: paused-claim.example.org/v1
      kind: XDatabase
      name: subject-vrsjc
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T22:09:08Z"
      message: Reconciliation (including deletion) is paused via the pause annotation
      observedGeneration: 4
      reason: ReconcilePaused
      status: "False"
      type: Synced
    - lastTransitionTime: "2026-12-25T22:09:02Z"
      observedGeneration: 3
      reason: Available
      status: "True"
      type: Ready
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata:
    creationTimestamp: "2026-12-25T22:08:54Z"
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
      uid: 277ededf-7778-46dc-98f4-b9e85fa6f19c
    resourceVersion: "418"
    uid: 7f36e2bd-da86-444c-bde9-4967e0981e84
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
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
      uid: 11519fd1-4b1b-4da7-a5ce-d5b6afe3d6d0
    resourceVersion: "389"
    uid: 06c602d4-0757-42bf-a393-beec108ecc7a
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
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
      uid: e3196722-ee7a-4fbe-a047-90fedaa7def7
    resourceVersion: "386"
    uid: a0131907-7fa0-4ed7-a4f9-615ba6decea2
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata:
    creationTimestamp: "2026-12-25T22:08:54Z"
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
      uid: 2daa80af-f570-4292-b8dd-08991b48052e
    resourceVersion: "409"
    uid: e8235a18-f524-4a00-8dae-0823f02f2bdf
- apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - defined.apiextensions.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: composite-stuck-namespace
    name: apps.composite-stuck-namespace.example.org
    resourceVersion: "521"
    uid: 6b4c96de-407f-48f7-b7ee-ec2fa6d51bed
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
    - lastTransitionTime: "2026-12-25T22:08:59Z"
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
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - defined.apiextensions.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: usage-deadlock
    name: apps.usage-deadlock.example.org
    resourceVersion: "511"
    uid: 23a3ef39-528c-4d30-a300-4c157a196b24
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
    - lastTransitionTime: "2026-12-25T22:08:58Z"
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
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - offered.apiextensions.crossplane.io
    - defined.apiextensions.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: claim-hides-failing-delete
    name: xdatabases.claim-hides-failing-delete.example.org
    resourceVersion: "510"
    uid: 03841d03-b882-431e-8f5e-8b3695072a2e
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
    - lastTransitionTime: "2026-12-25T22:08:58Z"
      observedGeneration: 1
      reason: WatchingCompositeResourceClaim
      status: "True"
      type: Offered
    - lastTransitionTime: "2026-12-25T22:08:58Z"
      observedGeneration: 1
      reason: WatchingCompositeResource
      status: "True"
      type: Established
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
    creationTimestamp: "2026-12-25T22:08:53Z"
    finalizers:
    - offered.apiextensions.crossplane.io
    - defined.apiextensions.crossplane.io
    generation: 1
    labels:
      repro.crossplane.io/run: paused-claim
    name: xdatabases.paused-claim.example.org
    resourceVersion: "547"
    uid: 79863962-3987-47c3-bfe8-0d23887354a4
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
    - lastTransitionTime: "2026-12-25T22:08:58Z"
      observedGeneration: 1
      reason: WatchingCompositeResourceClaim
      status: "True"
      type: Offered
    - lastTransitionTime: "2026-12-25T22:08:59Z"
      observedGeneration: 1
      reason: WatchingCompositeResource
      status: "True"
      type: Established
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
    creationTimestamp: "2026-12-25T22:08:54Z"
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
      uid: 6b4c96de-407f-48f7-b7ee-ec2fa6d51bed
    resourceVersion: "416"
    uid: 9b1978ab-06e3-4b76-85ac-dc91b7a30e38
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:08:54Z"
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
      uid: 23a3ef39-528c-4d30-a300-4c157a196b24
    resourceVersion: "442"
    uid: 795bf4c7-035b-437c-8212-559dfc3bacfa
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:08:53Z"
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
      uid: 03841d03-b882-431e-8f5e-8b3695072a2e
    resourceVersion: "405"
    uid: ef3c3112-6af2-4a63-bcc2-352951a4d83c
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:08:54Z"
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
      uid: 79863962-3987-47c3-bfe8-0d23887354a4
    resourceVersion: "434"
    uid: ff9bb975-de37-452d-ac03-0cd1b6802c12
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:08:54Z"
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
      uid: 03841d03-b882-431e-8f5e-8b3695072a2e
    resourceVersion: "452"
    uid: 68ab1a63-1c5c-438f-bd1d-0a656c0ffc71
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    creationTimestamp: "2026-12-25T22:08:54Z"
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
      uid: 79863962-3987-47c3-bfe8-0d23887354a4
    resourceVersion: "450"
    uid: 2455293d-ade2-4273-a76f-8d6040d688a7
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    annotations:
      controller-gen.kubebuilder.io/version: v0.23.0
    creationTimestamp: "2026-12-25T22:08:28Z"
    generation: 1
    name: resources.null.repro.m.crossplane.io
    resourceVersion: "256"
    uid: be0cba04-9125-445c-829a-3dea38e26dd1
