# crossplane-contrib/function-shell#125. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: function-shell, uid: 747ac39d-a5e3-5ce5-bb30-0184889eaa8c}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-shell:v0.6.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-shell:v0.6.0
  currentRevision: function-shell-26d458d5edf5
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-shell:v0.6.0
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: function-shell}
  name: function-shell-26d458d5edf5
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Function, name: function-shell, uid: 747ac39d-a5e3-5ce5-bb30-0184889eaa8c}
  uid: 54e837ea-582d-579f-b11d-9bb5d686e35f
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/function-shell:v0.6.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  capabilities: [composition]
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RuntimeHealthy}
  endpoint: dns:///function-shell.crossplane-system:9443
  objectRefs: []
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/function-shell:v0.6.0
---
apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [watchoperation.ops.crossplane.io]
  generation: 1
  name: on-change
  uid: 28c4073c-d22b-51db-ace6-0039970d9202
spec:
  concurrencyPolicy: Allow
  failedHistoryLimit: 1
  operationTemplate:
    spec:
      mode: Pipeline
      pipeline:
      - functionRef: {name: function-shell}
        input: {apiVersion: shell.fn.crossplane.io/v1alpha1, kind: Parameters, shellCommand: echo hi}
        step: notify
  successfulHistoryLimit: 3
  watch: {apiVersion: v1, kind: ConfigMap, namespace: team-a}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: WatchActive, status: 'True', type: Watching}
  lastScheduleTime: '2026-12-30T09:00:00Z'
  watchingResources: 1
---
apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  generation: 1
  labels: {ops.crossplane.io/watchoperation: on-change}
  name: on-change-8f3a2c1
  ownerReferences:
  - {apiVersion: ops.crossplane.io/v1alpha1, blockOwnerDeletion: true, controller: true, kind: WatchOperation, name: on-change, uid: 28c4073c-d22b-51db-ace6-0039970d9202}
  uid: b0247df3-d323-58f0-9086-0ad116eecd09
spec:
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-shell}
    input: {apiVersion: shell.fn.crossplane.io/v1alpha1, kind: Parameters, shellCommand: echo hi}
    step: notify
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: failure limit of 5 reached, reason: PipelineError, status: 'False', type: Succeeded}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'function capability check failed: function "function-shell" (active revision "function-shell-26d458d5edf5")
      is missing required capabilities: operation', reason: MissingCapabilities, status: 'False', type: ValidPipeline}
  failures: 5
---
apiVersion: v1
count: 5
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: ops.crossplane.io/v1alpha1, kind: Operation, name: on-change-8f3a2c1, uid: b0247df3-d323-58f0-9086-0ad116eecd09}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'function capability check failed: function "function-shell" (active revision "function-shell-26d458d5edf5") is missing required capabilities: operation'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: on-change-8f3a2c1.c2f8e35906b986ac, namespace: default, uid: cbdd24b9-3fb8-5e0a-bac9-b3e7c8e75297}
reason: InvalidPipeline
type: Warning
