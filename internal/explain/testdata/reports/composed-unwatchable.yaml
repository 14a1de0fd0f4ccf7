# crossplane/crossplane#7398. A made-up dump in the shape of that report.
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
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: storages.platform.example.org, uid: 72adee74-3630-569f-8261-e69a85c94d98}
spec:
  group: platform.example.org
  names: {kind: Storage, plural: storages}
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
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: storages, uid: be2e9d06-0f13-559d-ab07-144af148ea3c}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: Storage}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline: {template: "apiVersion: s3.services.k8s.aws/v1alpha1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ bucket\nspec:\n  name: assets\n"}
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
  labels: {crossplane.io/composition-name: storages}
  name: storages-05aa2d0
  ownerReferences:
  - {apiVersion: apiextensions.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Composition, name: storages, uid: be2e9d06-0f13-559d-ab07-144af148ea3c}
  uid: d99d05e6-c19b-5323-a607-777fbe748e4f
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: Storage}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline: {template: "apiVersion: s3.services.k8s.aws/v1alpha1\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ bucket\nspec:\n  name: assets\n"}
      kind: GoTemplate
      source: Inline
    step: render
  - functionRef: {name: function-auto-ready}
    step: ready
  revision: 1
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ValidPipeline, status: 'True', type: ValidPipeline}
---
apiVersion: platform.example.org/v1alpha1
kind: Storage
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [composite.apiextensions.crossplane.io]
  generation: 1
  labels: {crossplane.io/composite: assets}
  name: assets
  namespace: team-a
  uid: 4f8cd65d-5258-53bd-b34b-39881c88b56f
spec:
  crossplane:
    compositionRef: {name: storages}
    compositionRevisionRef: {name: storages-05aa2d0}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: s3.services.k8s.aws/v1alpha1, kind: Bucket, name: assets-5f1c2a9b7e3d}
  region: eu-west-1
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'cannot compose resources: cannot get existing composed resources: cannot get composed resource: Timeout:
      failed waiting for *unstructured.Unstructured Informer to sync', observedGeneration: 1, reason: ReconcileError, status: 'False', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: platform.example.org/v1alpha1, kind: Storage, name: assets, namespace: team-a, uid: 4f8cd65d-5258-53bd-b34b-39881c88b56f}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'Successfully selected composition: storages'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: assets.e2c7d4ad8a4568c2, namespace: team-a, uid: a3206358-6431-5189-95f5-a9b0132ee7ce}
reason: SelectComposition
type: Normal
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: platform.example.org/v1alpha1, kind: Storage, name: assets, namespace: team-a, uid: 4f8cd65d-5258-53bd-b34b-39881c88b56f}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'cannot compose resources: cannot get existing composed resources: cannot get composed resource: Timeout: failed waiting for *unstructured.Unstructured Informer
  to sync'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: assets.ba3333e2895a4e38, namespace: team-a, uid: 673bef60-b9bd-5b38-a513-b7902c6730da}
reason: ComposeResources
type: Warning
