# A made-up dump of a healthy cluster with no provider.
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: default, uid: 1d72417c-885f-54b6-95b4-755cd6aa646c}
spec: {}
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
apiVersion: pkg.crossplane.io/v1beta1
kind: Lock
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [lock.pkg.crossplane.io]
  generation: 1
  name: lock
  uid: 566d4b8e-5bed-5592-a87a-37bef94a16dd
packages:
- apiVersion: pkg.crossplane.io/v1
  dependencies: []
  kind: Function
  name: function-auto-ready-a2d7ab025c6b
  source: xpkg.crossplane.io/crossplane-contrib/function-auto-ready
  version: v0.5.1
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: DependencyResolutionSucceeded, status: 'True', type: Resolved}
