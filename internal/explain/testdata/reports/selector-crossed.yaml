# crossplane/crossplane#2688. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-aws, uid: 4a19c031-2f5e-5241-ac2d-d2eb8a37b92a}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-aws:v0.54.2
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/provider-aws:v0.54.2
  currentRevision: provider-aws-bd9ed2637a80
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/provider-aws:v0.54.2
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-aws}
  name: provider-aws-bd9ed2637a80
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-aws, uid: 4a19c031-2f5e-5241-ac2d-d2eb8a37b92a}
  uid: d6b03248-e34c-5d90-bb2c-2087d2273a09
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/provider-aws:v0.54.2
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: keys.kms.aws.crossplane.io}
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: dbclusters.rds.aws.crossplane.io}
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: providerconfigs.aws.crossplane.io}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/provider-aws:v0.54.2
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: function-patch-and-transform, uid: 19fe523a-63b8-530d-bf8d-953eeb224bfa}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-patch-and-transform:v0.8.2
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-patch-and-transform:v0.8.2
  currentRevision: function-patch-and-transform-82123c4f93f6
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-patch-and-transform:v0.8.2
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: function-patch-and-transform}
  name: function-patch-and-transform-82123c4f93f6
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Function, name: function-patch-and-transform, uid: 19fe523a-63b8-530d-bf8d-953eeb224bfa}
  uid: d15de634-5059-5d1e-99bf-11d7de7adc48
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/function-patch-and-transform:v0.8.2
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  endpoint: dns:///function-patch-and-transform.crossplane-system:9443
  objectRefs: []
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/function-patch-and-transform:v0.8.2
---
apiVersion: aws.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 1
  name: default
  uid: 69147775-0313-5d87-a23e-7b32bae52606
spec:
  credentials:
    secretRef: {key: credentials, name: creds, namespace: crossplane-system}
    source: Secret
status: {users: 1}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: xmysqlclusters.platform.example.org, uid: 52af7829-c6e8-578e-bc59-a94aadf881b0}
spec:
  claimNames: {kind: MySQLCluster, plural: mysqlclusters}
  group: platform.example.org
  names: {kind: XMySQLCluster, plural: xmysqlclusters}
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
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: xmysqlclusters, uid: 8de22321-a372-5567-929d-ddd1e1251bf7}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XMySQLCluster}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - base:
          apiVersion: kms.aws.crossplane.io/v1alpha1
          kind: Key
          spec:
            forProvider: {region: eu-west-1}
        name: kmskey
      - base:
          apiVersion: rds.aws.crossplane.io/v1alpha1
          kind: DBCluster
          spec:
            forProvider:
              engine: aurora-mysql
              kmsKeyIDSelector: {matchController: true}
              region: eu-west-1
        name: dbcluster
    step: patch-and-transform
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  labels: {crossplane.io/composition-name: xmysqlclusters}
  name: xmysqlclusters-0496629
  ownerReferences:
  - {apiVersion: apiextensions.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Composition, name: xmysqlclusters, uid: 8de22321-a372-5567-929d-ddd1e1251bf7}
  uid: 6f5f64f0-9806-5b9c-af95-c792a7e30858
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XMySQLCluster}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - base:
          apiVersion: kms.aws.crossplane.io/v1alpha1
          kind: Key
          spec:
            forProvider: {region: eu-west-1}
        name: kmskey
      - base:
          apiVersion: rds.aws.crossplane.io/v1alpha1
          kind: DBCluster
          spec:
            forProvider:
              engine: aurora-mysql
              kmsKeyIDSelector: {matchController: true}
              region: eu-west-1
        name: dbcluster
    step: patch-and-transform
  revision: 1
---
apiVersion: kms.aws.crossplane.io/v1alpha1
kind: Key
metadata:
  annotations: {crossplane.io/composition-resource-name: kmskey, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z', crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z',
    crossplane.io/external-name: 4eb88079-d1fb-4e88-a005-7c9b50527e7b}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: billing, crossplane.io/claim-namespace: team-a, crossplane.io/composite: billing-0c95c}
  name: billing-0c95c-k4x8p
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XMySQLCluster, name: billing-0c95c, uid: 021f3ae5-7ef7-5f96-b123-3a4a492460f9}
  uid: a0669a05-5f56-5c03-a377-64710fefd9c8
spec:
  deletionPolicy: Delete
  forProvider: {region: eu-west-1}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {id: 4eb88079-d1fb-4e88-a005-7c9b50527e7b, region: eu-west-1}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: rds.aws.crossplane.io/v1alpha1
kind: DBCluster
metadata:
  annotations: {crossplane.io/composition-resource-name: dbcluster, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z', crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z',
    crossplane.io/external-name: billing-0c95c-d7m2q}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: billing, crossplane.io/claim-namespace: team-a, crossplane.io/composite: billing-0c95c}
  name: billing-0c95c-d7m2q
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XMySQLCluster, name: billing-0c95c, uid: 021f3ae5-7ef7-5f96-b123-3a4a492460f9}
  uid: 8044ffb6-496d-5391-8c3a-f72255602502
spec:
  deletionPolicy: Delete
  forProvider:
    engine: aurora-mysql
    kmsKeyID: 4eb88079-d1fb-4e88-a005-7c9b50527e7b
    kmsKeyIDRef: {name: billing-0c95c-k4x8p}
    kmsKeyIDSelector: {}
    region: eu-west-1
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {status: available}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: kms.aws.crossplane.io/v1alpha1
kind: Key
metadata:
  annotations: {crossplane.io/composition-resource-name: kmskey, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z', crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z',
    crossplane.io/external-name: 354fa4c6-b34c-4108-b99b-3053c883820c}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: orders, crossplane.io/claim-namespace: team-a, crossplane.io/composite: orders-1c168}
  name: orders-1c168-k4x8p
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XMySQLCluster, name: orders-1c168, uid: 4f220674-ba4d-5610-9611-302da7c5943a}
  uid: efec7277-ac32-51a3-bee6-976364d10044
spec:
  deletionPolicy: Delete
  forProvider: {region: eu-west-1}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {id: 354fa4c6-b34c-4108-b99b-3053c883820c, region: eu-west-1}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: rds.aws.crossplane.io/v1alpha1
kind: DBCluster
metadata:
  annotations: {crossplane.io/composition-resource-name: dbcluster, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z', crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z',
    crossplane.io/external-name: orders-1c168-d7m2q}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: orders, crossplane.io/claim-namespace: team-a, crossplane.io/composite: orders-1c168}
  name: orders-1c168-d7m2q
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XMySQLCluster, name: orders-1c168, uid: 4f220674-ba4d-5610-9611-302da7c5943a}
  uid: 8d0d2d2a-e019-5cdc-9293-29b80e73ed71
spec:
  deletionPolicy: Delete
  forProvider:
    engine: aurora-mysql
    kmsKeyID: 4eb88079-d1fb-4e88-a005-7c9b50527e7b
    kmsKeyIDRef: {name: billing-0c95c-k4x8p}
    kmsKeyIDSelector: {}
    region: eu-west-1
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {status: available}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: platform.example.org/v1alpha1
kind: XMySQLCluster
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [composite.apiextensions.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: billing, crossplane.io/claim-namespace: team-a, crossplane.io/composite: billing-0c95c}
  name: billing-0c95c
  uid: 021f3ae5-7ef7-5f96-b123-3a4a492460f9
spec:
  claimRef: {apiVersion: platform.example.org/v1alpha1, kind: MySQLCluster, name: billing, namespace: team-a}
  compositionRef: {name: xmysqlclusters}
  compositionRevisionRef: {name: xmysqlclusters-0496629}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRefs:
  - {apiVersion: kms.aws.crossplane.io/v1alpha1, kind: Key, name: billing-0c95c-k4x8p}
  - {apiVersion: rds.aws.crossplane.io/v1alpha1, kind: DBCluster, name: billing-0c95c-d7m2q}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: platform.example.org/v1alpha1
kind: XMySQLCluster
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [composite.apiextensions.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: orders, crossplane.io/claim-namespace: team-a, crossplane.io/composite: orders-1c168}
  name: orders-1c168
  uid: 4f220674-ba4d-5610-9611-302da7c5943a
spec:
  claimRef: {apiVersion: platform.example.org/v1alpha1, kind: MySQLCluster, name: orders, namespace: team-a}
  compositionRef: {name: xmysqlclusters}
  compositionRevisionRef: {name: xmysqlclusters-0496629}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRefs:
  - {apiVersion: kms.aws.crossplane.io/v1alpha1, kind: Key, name: orders-1c168-k4x8p}
  - {apiVersion: rds.aws.crossplane.io/v1alpha1, kind: DBCluster, name: orders-1c168-d7m2q}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: platform.example.org/v1alpha1
kind: MySQLCluster
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.apiextensions.crossplane.io]
  generation: 1
  name: billing
  namespace: team-a
  uid: ad0e41ff-9cad-54e2-a2d3-fd110a9938a8
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: xmysqlclusters}
  compositionRevisionRef: {name: xmysqlclusters-0496629}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRef: {apiVersion: platform.example.org/v1alpha1, kind: XMySQLCluster, name: billing-0c95c}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: platform.example.org/v1alpha1
kind: MySQLCluster
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.apiextensions.crossplane.io]
  generation: 1
  name: orders
  namespace: team-a
  uid: 16037bd6-580e-5779-b4e2-0e2c695653db
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: xmysqlclusters}
  compositionRevisionRef: {name: xmysqlclusters-0496629}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRef: {apiVersion: platform.example.org/v1alpha1, kind: XMySQLCluster, name: orders-1c168}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: platform.example.org/v1alpha1, kind: XMySQLCluster, name: billing-0c95c, uid: 021f3ae5-7ef7-5f96-b123-3a4a492460f9}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'Successfully selected composition: xmysqlclusters'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: billing-0c95c.691c73335334fdcc, namespace: default, uid: 6a50ecaa-079c-5701-9d5d-bfbbaacbe643}
reason: SelectComposition
type: Normal
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: platform.example.org/v1alpha1, kind: XMySQLCluster, name: orders-1c168, uid: 4f220674-ba4d-5610-9611-302da7c5943a}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'Successfully selected composition: xmysqlclusters'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: orders-1c168.691c73335334fdcc, namespace: default, uid: 7bb10824-3e39-510b-96c4-d09d57beab2b}
reason: SelectComposition
type: Normal
