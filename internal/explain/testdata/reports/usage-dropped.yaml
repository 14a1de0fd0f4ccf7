# crossplane/crossplane#5880. A made-up dump in the shape of that report.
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
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: xnetworks.platform.example.org, uid: 50ee847b-bfcd-5924-97f2-01063de66f8d}
spec:
  claimNames: {kind: Network, plural: networks}
  group: platform.example.org
  names: {kind: XNetwork, plural: xnetworks}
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
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: xnetworks, uid: b8f23623-d4c7-5569-b290-ed1be7113790}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XNetwork}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - base:
          apiVersion: ec2.aws.upbound.io/v1beta1
          kind: VPC
          spec:
            forProvider: {region: eu-west-1}
        name: vpc
      - base:
          apiVersion: ec2.aws.upbound.io/v1beta1
          kind: Subnet
          spec:
            forProvider: {region: eu-west-1}
        name: subnet
    step: patch-and-transform
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  labels: {crossplane.io/composition-name: xnetworks}
  name: xnetworks-cd1867f
  ownerReferences:
  - {apiVersion: apiextensions.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Composition, name: xnetworks,
    uid: b8f23623-d4c7-5569-b290-ed1be7113790}
  uid: 59c30e65-9014-534d-8215-5583d9287ad3
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XNetwork}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - base:
          apiVersion: ec2.aws.upbound.io/v1beta1
          kind: VPC
          spec:
            forProvider: {region: eu-west-1}
        name: vpc
      - base:
          apiVersion: ec2.aws.upbound.io/v1beta1
          kind: Subnet
          spec:
            forProvider: {region: eu-west-1}
        name: subnet
    step: patch-and-transform
  revision: 1
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: VPC
metadata:
  annotations: {crossplane.io/composition-resource-name: vpc, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z',
    crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z', crossplane.io/external-name: vpc-0f8da654a40cb68cb}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: net, crossplane.io/claim-namespace: team-a, crossplane.io/composite: net-a08a0, crossplane.io/in-use: 'true'}
  name: net-a08a0-v8k2d
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XNetwork, name: net-a08a0,
    uid: 6d8157f2-b134-5f86-a27f-254fa5f2b048}
  uid: 9bf537c2-285b-58f1-8303-05e7d50eec7a
spec:
  deletionPolicy: Delete
  forProvider: {region: eu-west-1}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {id: vpc-0f8da654a40cb68cb, region: eu-west-1}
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
  name: 9bf537c2-285b-58f1-8303-05e7d50eec7a
  ownerReferences:
  - {apiVersion: ec2.aws.upbound.io/v1beta1, blockOwnerDeletion: true, controller: true, kind: VPC, name: net-a08a0-v8k2d,
    uid: 9bf537c2-285b-58f1-8303-05e7d50eec7a}
  uid: c51c7a7a-6ee6-5003-b5d7-ec1206b0946a
providerConfigRef: {name: default}
resourceRef: {apiVersion: ec2.aws.upbound.io/v1beta1, kind: VPC, name: net-a08a0-v8k2d}
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata:
  annotations: {crossplane.io/composition-resource-name: subnet, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z',
    crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z', crossplane.io/external-name: subnet-0a1b2c3d4e5f60718}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: net, crossplane.io/claim-namespace: team-a, crossplane.io/composite: net-a08a0}
  name: net-a08a0-s4m7q
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XNetwork, name: net-a08a0,
    uid: 6d8157f2-b134-5f86-a27f-254fa5f2b048}
  uid: afca71f7-e7b4-57a8-b5cf-2dae449ccba6
spec:
  deletionPolicy: Delete
  forProvider: {region: eu-west-1}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {id: subnet-0a1b2c3d4e5f60718, region: eu-west-1}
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
  name: afca71f7-e7b4-57a8-b5cf-2dae449ccba6
  ownerReferences:
  - {apiVersion: ec2.aws.upbound.io/v1beta1, blockOwnerDeletion: true, controller: true, kind: Subnet, name: net-a08a0-s4m7q,
    uid: afca71f7-e7b4-57a8-b5cf-2dae449ccba6}
  uid: f6232bf6-5984-5d30-9aaf-aa90f1bb38a8
providerConfigRef: {name: default}
resourceRef: {apiVersion: ec2.aws.upbound.io/v1beta1, kind: Subnet, name: net-a08a0-s4m7q}
---
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: Usage
metadata:
  annotations: {crossplane.io/composition-resource-name: subnet-uses-vpc}
  creationTimestamp: '2026-12-30T09:00:00Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-12-30T09:20:00Z'
  finalizers: [usage.apiextensions.crossplane.io]
  generation: 2
  labels: {crossplane.io/claim-name: net, crossplane.io/claim-namespace: team-a, crossplane.io/composite: net-a08a0}
  name: net-a08a0-u9x2c
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XNetwork, name: net-a08a0,
    uid: 6d8157f2-b134-5f86-a27f-254fa5f2b048}
  - {apiVersion: ec2.aws.upbound.io/v1beta1, kind: Subnet, name: net-a08a0-s4m7q, uid: afca71f7-e7b4-57a8-b5cf-2dae449ccba6}
  uid: f3779232-6d8d-5343-9eb8-eafc1fc114f9
spec:
  by:
    apiVersion: ec2.aws.upbound.io/v1beta1
    kind: Subnet
    resourceRef: {name: net-a08a0-s4m7q}
    resourceSelector: {matchControllerRef: true}
  of:
    apiVersion: ec2.aws.upbound.io/v1beta1
    kind: VPC
    resourceRef: {name: net-a08a0-v8k2d}
    resourceSelector: {matchControllerRef: true}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: VPC
metadata:
  annotations: {crossplane.io/composition-resource-name: vpc, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z',
    crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z', crossplane.io/external-name: vpc-0f8da654a40cb68cb}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: net, crossplane.io/claim-namespace: team-a, crossplane.io/composite: net-a08a0, crossplane.io/in-use: 'true'}
  name: net-a08a0-v8k2d
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XNetwork, name: net-a08a0,
    uid: 6d8157f2-b134-5f86-a27f-254fa5f2b048}
  uid: 9bf537c2-285b-58f1-8303-05e7d50eec7a
spec:
  deletionPolicy: Delete
  forProvider: {region: eu-west-1}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {id: vpc-0f8da654a40cb68cb, region: eu-west-1}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata:
  annotations: {crossplane.io/composition-resource-name: subnet, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z',
    crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z', crossplane.io/external-name: subnet-0a1b2c3d4e5f60718}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: net, crossplane.io/claim-namespace: team-a, crossplane.io/composite: net-a08a0}
  name: net-a08a0-s4m7q
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XNetwork, name: net-a08a0,
    uid: 6d8157f2-b134-5f86-a27f-254fa5f2b048}
  uid: afca71f7-e7b4-57a8-b5cf-2dae449ccba6
spec:
  deletionPolicy: Delete
  forProvider: {region: eu-west-1}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {id: subnet-0a1b2c3d4e5f60718, region: eu-west-1}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: platform.example.org/v1alpha1
kind: XNetwork
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [composite.apiextensions.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: net, crossplane.io/claim-namespace: team-a, crossplane.io/composite: net-a08a0}
  name: net-a08a0
  uid: 6d8157f2-b134-5f86-a27f-254fa5f2b048
spec:
  claimRef: {apiVersion: platform.example.org/v1alpha1, kind: Network, name: net, namespace: team-a}
  compositionRef: {name: xnetworks}
  compositionRevisionRef: {name: xnetworks-cd1867f}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRefs:
  - {apiVersion: ec2.aws.upbound.io/v1beta1, kind: VPC, name: net-a08a0-v8k2d}
  - {apiVersion: ec2.aws.upbound.io/v1beta1, kind: Subnet, name: net-a08a0-s4m7q}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: platform.example.org/v1alpha1
kind: Network
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.apiextensions.crossplane.io]
  generation: 1
  name: net
  namespace: team-a
  uid: f536a796-f321-5150-9a87-fc8354504c15
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: xnetworks}
  compositionRevisionRef: {name: xnetworks-cd1867f}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRef: {apiVersion: platform.example.org/v1alpha1, kind: XNetwork, name: net-a08a0}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: platform.example.org/v1alpha1, kind: XNetwork, name: net-a08a0, uid: 6d8157f2-b134-5f86-a27f-254fa5f2b048}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'Successfully selected composition: xnetworks'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: net-a08a0.2f6db8509eb0efc0, namespace: default, uid: 0ef6976b-6e66-5f15-abee-5ff00c5bd35b}
reason: SelectComposition
type: Normal
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: apiextensions.crossplane.io/v1alpha1, kind: Usage, name: net-a08a0-u9x2c, uid: f3779232-6d8d-5343-9eb8-eafc1fc114f9}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: Waiting for the using resource (which is a "Subnet" named "net-a08a0-s4m7q") to be deleted.
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: net-a08a0-u9x2c.57d3d374945d4b7b, namespace: default, uid: 86b23627-04c6-5aaf-9f35-13993e5faae3}
reason: WaitingUsingDeleted
type: Normal
