# crossplane-contrib/function-sequencer#135. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: function-go-templating, uid: ff73db7e-799f-510d-8f53-bb8aab33c936}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.11.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.11.0
  currentRevision: function-go-templating-22e6ce2489d9
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.11.0
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: function-go-templating}
  name: function-go-templating-22e6ce2489d9
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Function, name: function-go-templating, uid: ff73db7e-799f-510d-8f53-bb8aab33c936}
  uid: 57e43bfb-1ab7-5156-a269-71855c6787c6
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.11.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  capabilities: [composition]
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RuntimeHealthy}
  endpoint: dns:///function-go-templating.crossplane-system:9443
  objectRefs: []
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.11.0
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: function-auto-ready, uid: ba89ea13-b4ad-5dcc-adc7-9c35602df9b3}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.1
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.1
  currentRevision: function-auto-ready-a2d7ab025c6b
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.1
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: function-auto-ready}
  name: function-auto-ready-a2d7ab025c6b
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Function, name: function-auto-ready, uid: ba89ea13-b4ad-5dcc-adc7-9c35602df9b3}
  uid: 2830f20d-c5e3-57f2-82d8-bf866bc50390
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.1
  revision: 1
  runtimeConfigRef: {name: default}
status:
  capabilities: [composition]
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RuntimeHealthy}
  endpoint: dns:///function-auto-ready.crossplane-system:9443
  objectRefs: []
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.1
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: function-sequencer, uid: dfa4c136-848f-5fae-a2fd-3c871c85abe6}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-sequencer:v0.5.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-sequencer:v0.5.0
  currentRevision: function-sequencer-19f925ccc2f3
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-sequencer:v0.5.0
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: function-sequencer}
  name: function-sequencer-19f925ccc2f3
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Function, name: function-sequencer, uid: dfa4c136-848f-5fae-a2fd-3c871c85abe6}
  uid: 2643bd95-e269-557d-b1d6-542b71ec0110
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/function-sequencer:v0.5.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  capabilities: [composition]
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RuntimeHealthy}
  endpoint: dns:///function-sequencer.crossplane-system:9443
  objectRefs: []
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/function-sequencer:v0.5.0
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-family-aws, uid: 5a56bbb4-006c-5735-b9db-2f4343244f5d}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-family-aws:v2.1.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/provider-family-aws:v2.1.0
  currentRevision: provider-family-aws-5efaa4a529ca
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/provider-family-aws:v2.1.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-family-aws}
  name: provider-family-aws-5efaa4a529ca
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-family-aws, uid: 5a56bbb4-006c-5735-b9db-2f4343244f5d}
  uid: 3e6c1bce-6c9c-5d7c-a541-d1226d326b9d
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/provider-family-aws:v2.1.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RuntimeHealthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: clusterproviderconfigs.aws.m.upbound.io}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/provider-family-aws:v2.1.0
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-aws-s3, uid: ec0080a1-3603-5374-95bf-8b7e4b27e871}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.1.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.1.0
  currentRevision: provider-aws-s3-71f9b4618295
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.1.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-aws-s3}
  name: provider-aws-s3-71f9b4618295
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-aws-s3, uid: ec0080a1-3603-5374-95bf-8b7e4b27e871}
  uid: 90f69a56-e603-5402-8863-0072cf2bcc8e
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.1.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RuntimeHealthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: buckets.s3.aws.m.upbound.io}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.1.0
---
apiVersion: aws.m.upbound.io/v1beta1
kind: ClusterProviderConfig
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 1
  name: default
  uid: 67514a36-dbdf-53e1-adce-a3ecdf3fd6bf
spec:
  credentials:
    secretRef: {key: credentials, name: creds, namespace: crossplane-system}
    source: Secret
status: {users: 1}
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: lakes.platform.example.org, uid: cff58cfa-af07-53f4-9475-4e86923306b4}
spec:
  group: platform.example.org
  names: {kind: Lake, plural: lakes}
  scope: Namespaced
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
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: lakes, uid: b72c95f7-1861-5aaa-a1ea-056b1755ba3e}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: Lake}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline: {template: "apiVersion: s3.aws.m.upbound.io/v1beta1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ b0\nspec:\n  forProvider:\n    region: eu-west-1\n---\napiVersion: s3.aws.m.upbound.io/v1beta1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ b1\nspec:\n  forProvider:\n    region: eu-west-1\n---\napiVersion: s3.aws.m.upbound.io/v1beta1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ b2\nspec:\n  forProvider:\n    region: eu-west-1\n"}
      kind: GoTemplate
      source: Inline
    step: render
  - functionRef: {name: function-auto-ready}
    step: ready
  - functionRef: {name: function-sequencer}
    input:
      apiVersion: sequencer.fn.crossplane.io/v1beta1
      kind: Input
      rules:
      - sequence: [b0, b1, b2]
    step: sequence-creation
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  labels: {crossplane.io/composition-name: lakes}
  name: lakes-43a4857
  ownerReferences:
  - {apiVersion: apiextensions.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Composition, name: lakes, uid: b72c95f7-1861-5aaa-a1ea-056b1755ba3e}
  uid: fd1537c2-3ead-5b24-9634-78c956999215
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: Lake}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline: {template: "apiVersion: s3.aws.m.upbound.io/v1beta1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ b0\nspec:\n  forProvider:\n    region: eu-west-1\n---\napiVersion: s3.aws.m.upbound.io/v1beta1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ b1\nspec:\n  forProvider:\n    region: eu-west-1\n---\napiVersion: s3.aws.m.upbound.io/v1beta1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ b2\nspec:\n  forProvider:\n    region: eu-west-1\n"}
      kind: GoTemplate
      source: Inline
    step: render
  - functionRef: {name: function-auto-ready}
    step: ready
  - functionRef: {name: function-sequencer}
    input:
      apiVersion: sequencer.fn.crossplane.io/v1beta1
      kind: Input
      rules:
      - sequence: [b0, b1, b2]
    step: sequence-creation
  revision: 1
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ValidPipeline, status: 'True', type: ValidPipeline}
---
apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata:
  annotations: {crossplane.io/composition-resource-name: b0, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z', crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z',
    crossplane.io/external-name: data-5feceb66ffc8}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/composite: data}
  name: data-5feceb66ffc8
  namespace: team-a
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Lake, name: data, uid: 1965a3c3-e37b-57fc-8486-d5144228ef5e}
  uid: 2952d09a-38fe-5878-b645-30701132338f
spec:
  forProvider: {region: eu-west-1}
  managementPolicies: ['*']
  providerConfigRef: {kind: ClusterProviderConfig, name: default}
status:
  atProvider: {id: data-5feceb66ffc8, region: eu-west-1}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata:
  annotations: {crossplane.io/composition-resource-name: b1, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z', crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z',
    crossplane.io/external-name: data-6b86b273ff34}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/composite: data}
  name: data-6b86b273ff34
  namespace: team-a
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Lake, name: data, uid: 1965a3c3-e37b-57fc-8486-d5144228ef5e}
  uid: 47b068a4-0d14-5631-bd7e-3dd5f4355295
spec:
  forProvider: {region: eu-west-1}
  managementPolicies: ['*']
  providerConfigRef: {kind: ClusterProviderConfig, name: default}
status:
  atProvider: {id: data-6b86b273ff34, region: eu-west-1}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata:
  annotations: {crossplane.io/composition-resource-name: b2, crossplane.io/external-create-pending: '2026-12-30T09:00:00Z', crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z',
    crossplane.io/external-name: data-d4735e3a265e}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  labels: {crossplane.io/composite: data}
  name: data-d4735e3a265e
  namespace: team-a
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Lake, name: data, uid: 1965a3c3-e37b-57fc-8486-d5144228ef5e}
  uid: ff032974-13c0-5d71-9f78-06218717769b
spec:
  forProvider: {region: eu-west-1}
  managementPolicies: ['*']
  providerConfigRef: {kind: ClusterProviderConfig, name: default}
status:
  atProvider: {id: data-d4735e3a265e, region: eu-west-1}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: platform.example.org/v1alpha1
kind: Lake
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [composite.apiextensions.crossplane.io]
  generation: 1
  labels: {crossplane.io/composite: data}
  name: data
  namespace: team-a
  uid: 1965a3c3-e37b-57fc-8486-d5144228ef5e
spec:
  crossplane:
    compositionRef: {name: lakes}
    compositionRevisionRef: {name: lakes-43a4857}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: data-5feceb66ffc8}
    - {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: data-6b86b273ff34}
    - {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: data-d4735e3a265e}
  region: eu-west-1
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'cannot compose resources: cannot run Composition pipeline step "sequence-creation": cannot run Function
      "function-sequencer": rpc error: code = ResourceExhausted desc = grpc: received message larger than max (10927406 vs. 4194304)', observedGeneration: 1, reason: ReconcileError,
    status: 'False', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', observedGeneration: 1, reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: platform.example.org/v1alpha1, kind: Lake, name: data, namespace: team-a, uid: 1965a3c3-e37b-57fc-8486-d5144228ef5e}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'Successfully selected composition: lakes'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: data.581414a7d8071265, namespace: team-a, uid: 20b3b20a-09f9-53fe-8b90-5e3e0411e0a6}
reason: SelectComposition
type: Normal
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: platform.example.org/v1alpha1, kind: Lake, name: data, namespace: team-a, uid: 1965a3c3-e37b-57fc-8486-d5144228ef5e}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'cannot compose resources: cannot run Composition pipeline step "sequence-creation": cannot run Function "function-sequencer": rpc error: code = ResourceExhausted
  desc = grpc: received message larger than max (10927406 vs. 4194304)'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: data.6a52e27226672cdf, namespace: team-a, uid: 93fcfbe3-a6ed-5a66-a911-b6abf2d7de53}
reason: ComposeResources
type: Warning
