# crossplane-contrib/function-go-templating#124. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: function-go-templating, uid: ff73db7e-799f-510d-8f53-bb8aab33c936}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.7.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.7.0
  currentRevision: function-go-templating-52c6d3025724
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.7.0
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: function-auto-ready, uid: ba89ea13-b4ad-5dcc-adc7-9c35602df9b3}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.3.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.3.0
  currentRevision: function-auto-ready-4eae9a3fd1b6
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.3.0
---
apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 1
  name: default
  uid: a8e2d65e-de2f-5fa9-9b9d-27f237dd1e65
spec:
  credentials:
    secretRef: {key: credentials, name: creds, namespace: crossplane-system}
    source: Secret
status: {users: 1}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: xstorages.platform.example.org, uid: 802bcc7b-2cbb-5fff-b5db-7d4ea9a757b8}
spec:
  claimNames: {kind: Storage, plural: storages}
  group: platform.example.org
  names: {kind: XStorage, plural: xstorages}
  versions:
  - name: v1alpha1
    referenceable: true
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              region: {type: string}
            type: object
        type: object
    served: true
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: WatchingCompositeResource, status: 'True', type: Established}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: WatchingCompositeResourceClaim, status: 'True', type: Offered}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: xstorages, uid: 4a517883-0514-5834-a6b9-49df143b92f3}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XStorage}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline: {template: "apiVersion: s3.aws.upbound.io/v1beta1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ bucket\nspec:\n  forProvider:\n    region: eu-west-1\n    tags:\n      use: a\n---\napiVersion: s3.aws.upbound.io/v1beta1\n\
          kind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name: bucket\nspec:\n\
          \  forProvider:\n    region: eu-west-1\n    tags:\n      use: b\n"}
      kind: GoTemplate
      source: Inline
    step: render
  - functionRef: {name: function-auto-ready}
    step: ready
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  labels: {crossplane.io/composition-name: xstorages}
  name: xstorages-418de73
  ownerReferences:
  - {apiVersion: apiextensions.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Composition, name: xstorages,
    uid: 4a517883-0514-5834-a6b9-49df143b92f3}
  uid: fb6394ba-d7b8-58cc-a4ca-faecec878d33
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XStorage}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline: {template: "apiVersion: s3.aws.upbound.io/v1beta1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ bucket\nspec:\n  forProvider:\n    region: eu-west-1\n    tags:\n      use: a\n---\napiVersion: s3.aws.upbound.io/v1beta1\n\
          kind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name: bucket\nspec:\n\
          \  forProvider:\n    region: eu-west-1\n    tags:\n      use: b\n"}
      kind: GoTemplate
      source: Inline
    step: render
  - functionRef: {name: function-auto-ready}
    step: ready
  revision: 1
---
apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  annotations: {crossplane.io/composition-resource-name: bucket, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z',
    crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z', crossplane.io/external-name: store-824d8-b2k9z}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: store, crossplane.io/claim-namespace: team-a, crossplane.io/composite: store-824d8}
  name: store-824d8-b2k9z
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XStorage, name: store-824d8,
    uid: 32aa537d-699c-5fa4-9117-ee1f81ac8ba4}
  uid: d27891a3-2d64-5cb3-bd6c-c1745ab54a8d
spec:
  deletionPolicy: Delete
  forProvider:
    region: eu-west-1
    tags: {use: b}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider:
    id: store-824d8-b2k9z
    region: eu-west-1
    tags: {use: b}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfigUsage
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  generation: 1
  labels: {crossplane.io/provider-config: default}
  name: d27891a3-2d64-5cb3-bd6c-c1745ab54a8d
  ownerReferences:
  - {apiVersion: s3.aws.upbound.io/v1beta1, blockOwnerDeletion: true, controller: true, kind: Bucket, name: store-824d8-b2k9z,
    uid: d27891a3-2d64-5cb3-bd6c-c1745ab54a8d}
  uid: ef75e80c-68e1-5e5a-8a23-82400ed73ffd
providerConfigRef: {name: default}
resourceRef: {apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket, name: store-824d8-b2k9z}
---
apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  annotations: {crossplane.io/composition-resource-name: bucket, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z',
    crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z', crossplane.io/external-name: store-824d8-b2k9z}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: store, crossplane.io/claim-namespace: team-a, crossplane.io/composite: store-824d8}
  name: store-824d8-b2k9z
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XStorage, name: store-824d8,
    uid: 32aa537d-699c-5fa4-9117-ee1f81ac8ba4}
  uid: d27891a3-2d64-5cb3-bd6c-c1745ab54a8d
spec:
  deletionPolicy: Delete
  forProvider:
    region: eu-west-1
    tags: {use: b}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider:
    id: store-824d8-b2k9z
    region: eu-west-1
    tags: {use: b}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: platform.example.org/v1alpha1
kind: XStorage
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [composite.apiextensions.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: store, crossplane.io/claim-namespace: team-a, crossplane.io/composite: store-824d8}
  name: store-824d8
  uid: 32aa537d-699c-5fa4-9117-ee1f81ac8ba4
spec:
  claimRef: {apiVersion: platform.example.org/v1alpha1, kind: Storage, name: store, namespace: team-a}
  compositionRef: {name: xstorages}
  compositionRevisionRef: {name: xstorages-418de73}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRefs:
  - {apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket, name: store-824d8-b2k9z}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: platform.example.org/v1alpha1
kind: Storage
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.apiextensions.crossplane.io]
  generation: 1
  name: store
  namespace: team-a
  uid: e576e104-659c-5b80-a0cc-068ba5998f4e
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: xstorages}
  compositionRevisionRef: {name: xstorages-418de73}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRef: {apiVersion: platform.example.org/v1alpha1, kind: XStorage, name: store-824d8}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
