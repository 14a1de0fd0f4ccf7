# crossplane-contrib/function-extra-resources#23. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-08-15T12:00:00Z', generation: 1, name: function-go-templating, uid: c227267a-aa19-4f85-8a65-0a0e0bcdc6b3}
spec:
  ignoreCrossplaneConstraints: false
  package: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.10.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  skipDependencyResolution: false
status:
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.10.0
  currentRevision: function-go-templating-f8e259dadd84
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.10.0
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: function-go-templating}
  name: function-go-templating-f8e259dadd84
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Function, name: function-go-templating,
    uid: c227267a-aa19-4f85-8a65-0a0e0bcdc6b3}
  uid: b9ad476f-0ecb-4937-969f-9b7853418e40
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.10.0
  revision: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  tlsServerSecretName: function-go-templating-tls-server
status:
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.10.0
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-08-15T12:00:00Z', generation: 1, name: function-auto-ready, uid: 154e8978-1552-4219-b417-9ce86a97ffdf}
spec:
  ignoreCrossplaneConstraints: false
  package: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  skipDependencyResolution: false
status:
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.0
  currentRevision: function-auto-ready-44d24a2fa9a2
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.0
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: function-auto-ready}
  name: function-auto-ready-44d24a2fa9a2
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Function, name: function-auto-ready,
    uid: 154e8978-1552-4219-b417-9ce86a97ffdf}
  uid: e933aae7-8a6a-4b8e-a6ef-8b79699c9652
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.0
  revision: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  tlsServerSecretName: function-auto-ready-tls-server
status:
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.5.0
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-08-15T12:00:00Z', generation: 1, name: function-extra-resources, uid: b35e1995-8a45-4a02-9ffa-b6ae32974add}
spec:
  ignoreCrossplaneConstraints: false
  package: xpkg.crossplane.io/crossplane-contrib/function-extra-resources:v0.0.3
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  skipDependencyResolution: false
status:
  conditions:
  - {lastTransitionTime: '2026-09-14T11:57:00Z', message: 'Package revision health is "False" with message: post establish
      runtime hook failed for package: function package deployment is unavailable with message: Deployment does not have minimum
      availability.', reason: UnhealthyPackageRevision, status: 'False', type: Healthy}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-extra-resources:v0.0.3
  currentRevision: function-extra-resources-222f2bc0c6a7
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-extra-resources:v0.0.3
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: function-extra-resources}
  name: function-extra-resources-222f2bc0c6a7
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Function, name: function-extra-resources,
    uid: b35e1995-8a45-4a02-9ffa-b6ae32974add}
  uid: 4cfa7ac5-9e0c-4ac2-a5aa-e564a3c1f31f
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/function-extra-resources:v0.0.3
  revision: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  tlsServerSecretName: function-extra-resources-tls-server
status:
  conditions:
  - {lastTransitionTime: '2026-09-14T11:57:00Z', message: 'post establish runtime hook failed for package: function package
      deployment is unavailable with message: Deployment does not have minimum availability.', reason: UnhealthyPackageRevision,
    status: 'False', type: Healthy}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/function-extra-resources:v0.0.3
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {creationTimestamp: '2026-08-15T12:00:00Z', generation: 1, name: xstore, uid: 7e829efb-51fd-4cfd-bbb3-6e0ff31556e4}
spec:
  compositeTypeRef: {apiVersion: platform.acme.io/v1alpha1, kind: XStore}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-extra-resources}
    input:
      apiVersion: extra-resources.fn.crossplane.io/v1beta1
      kind: Input
      spec:
        extraResources:
        - apiVersion: apiextensions.crossplane.io/v1beta1
          into: envs
          kind: EnvironmentConfig
          selector:
            matchLabels:
            - {key: env, type: FromCompositeFieldPath}
          type: Selector
    step: pull-extra-resources
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline: {template: "---\napiVersion: s3.aws.upbound.io/v1beta2\nkind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ bucket\nspec:\n  forProvider:\n    region: us-east-1\n"}
      kind: GoTemplate
      source: Inline
    step: render
  - functionRef: {name: function-auto-ready}
    step: ready
---
apiVersion: platform.acme.io/v1alpha1
kind: XStore
metadata:
  creationTimestamp: '2026-09-14T11:20:00Z'
  finalizers: [composite.apiextensions.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: media, crossplane.io/claim-namespace: team-a, crossplane.io/composite: media-4fz8p}
  name: media-4fz8p
  uid: cce70fa1-d14f-4282-97e5-486894939dc9
spec:
  claimRef: {apiVersion: platform.acme.io/v1alpha1, kind: Store, name: media, namespace: team-a}
  compositionRef: {name: xstore}
  compositionRevisionRef: {name: xstore-7894394}
  compositionUpdatePolicy: Automatic
  env: dev
status:
  conditions:
  - {lastTransitionTime: '2026-09-14T11:59:00Z', message: 'cannot compose resources: cannot run Composition pipeline step
      "pull-extra-resources": cannot run Function "function-extra-resources": rpc error: code = DeadlineExceeded desc = latest
      balancer error: last connection error: connection error: desc = "transport: Error while dialing: dial tcp 10.244.0.19:9443:
      connect: connection refused"', reason: ReconcileError, status: 'False', type: Synced}
---
apiVersion: v1
count: 11
eventTime: null
firstTimestamp: '2026-09-14T11:20:00Z'
involvedObject: {apiVersion: platform.acme.io/v1alpha1, kind: XStore, name: media-4fz8p, uid: cce70fa1-d14f-4282-97e5-486894939dc9}
kind: Event
lastTimestamp: '2026-09-14T11:57:00Z'
message: 'cannot compose resources: cannot run Composition pipeline step "pull-extra-resources": cannot run Function "function-extra-resources":
  rpc error: code = Unavailable desc = error reading from server: EOF'
metadata: {creationTimestamp: '2026-09-14T11:20:00Z', name: media-4fz8p.18bfc5a583f1c5b8, namespace: default, uid: ada6a783-01c2-43e7-8a3c-e8d853cd4a47}
reason: ComposeResources
reportingComponent: defined/compositeresourcedefinition.apiextensions.crossplane.io
source: {component: defined/compositeresourcedefinition.apiextensions.crossplane.io}
type: Warning
---
apiVersion: v1
count: 17
eventTime: null
firstTimestamp: '2026-09-14T11:21:00Z'
involvedObject: {apiVersion: platform.acme.io/v1alpha1, kind: XStore, name: media-4fz8p, uid: cce70fa1-d14f-4282-97e5-486894939dc9}
kind: Event
lastTimestamp: '2026-09-14T11:59:00Z'
message: 'cannot compose resources: cannot run Composition pipeline step "pull-extra-resources": cannot run Function "function-extra-resources":
  rpc error: code = DeadlineExceeded desc = latest balancer error: last connection error: connection error: desc = "transport:
  Error while dialing: dial tcp 10.244.0.19:9443: connect: connection refused"'
metadata: {creationTimestamp: '2026-09-14T11:21:00Z', name: media-4fz8p.186b0da38b47a714, namespace: default, uid: 59bb4dd7-4706-4433-a416-e08293b9d3d4}
reason: ComposeResources
reportingComponent: defined/compositeresourcedefinition.apiextensions.crossplane.io
source: {component: defined/compositeresourcedefinition.apiextensions.crossplane.io}
type: Warning
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  generation: 1
  labels: {pkg.crossplane.io/function: function-extra-resources, pkg.crossplane.io/revision: function-extra-resources-222f2bc0c6a7,
    pod-template-hash: 9e627b8e8}
  name: function-extra-resources-222f2bc0c6a7-9e627b8e8-x7k2q
  namespace: crossplane-system
  ownerReferences:
  - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: function-extra-resources-222f2bc0c6a7-9e627b8e8,
    uid: 02851934-8aa0-47b0-a352-73816ba9d4dc}
  uid: e8908300-bd21-445e-8a42-6b30a7ad55b9
spec:
  containers:
  - env:
    - {name: TLS_SERVER_CERTS_DIR, value: /tls/server}
    image: xpkg.crossplane.io/crossplane-contrib/function-extra-resources:v0.0.3
    name: package-runtime
    resources: {}
  nodeName: node-1
  serviceAccountName: function-extra-resources-222f2bc0c6a7
status:
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', status: 'True', type: Initialized}
  - {lastTransitionTime: '2026-09-14T11:57:00Z', message: 'containers with unready status: [package-runtime]', reason: ContainersNotReady,
    status: 'False', type: Ready}
  - {lastTransitionTime: '2026-09-14T11:57:00Z', message: 'containers with unready status: [package-runtime]', reason: ContainersNotReady,
    status: 'False', type: ContainersReady}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', status: 'True', type: PodScheduled}
  containerStatuses:
  - image: xpkg.crossplane.io/crossplane-contrib/function-extra-resources:v0.0.3
    lastState:
      terminated: {exitCode: 2, finishedAt: '2026-09-14T11:57:00Z', reason: Error, startedAt: '2026-09-14T11:56:42Z'}
    name: package-runtime
    ready: false
    restartCount: 11
    started: false
    state:
      waiting: {message: back-off 5m0s restarting failed container=package-runtime pod=function-extra-resources-222f2bc0c6a7-9e627b8e8-x7k2q_crossplane-system(e8908300-bd21-445e-8a42-6b30a7ad55b9),
        reason: CrashLoopBackOff}
  phase: Running
  podIP: 10.244.0.19
