# crossplane/crossplane#2080. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-ibm-cloud, uid: 59c1bc0b-3756-5615-95b1-2b7d0871c1ac}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-ibm-cloud:v0.2.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'post establish runtime hook failed for package: provider package deployment is unavailable with message:
      Deployment does not have minimum availability.', reason: UnhealthyPackageRevision, status: 'False', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/provider-ibm-cloud:v0.2.0
  currentRevision: provider-ibm-cloud-085cfba590e5
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/provider-ibm-cloud:v0.2.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-ibm-cloud}
  name: provider-ibm-cloud-085cfba590e5
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-ibm-cloud, uid: 59c1bc0b-3756-5615-95b1-2b7d0871c1ac}
  uid: 5daa079f-01d3-5566-9c9c-e0038856404e
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/provider-ibm-cloud:v0.2.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'post establish runtime hook failed for package: provider package deployment is unavailable with message:
      Deployment does not have minimum availability.', reason: UnhealthyPackageRevision, status: 'False', type: Healthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: providerconfigs.ibmcloud.crossplane.io}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/provider-ibm-cloud:v0.2.0
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: apps/v1, kind: ReplicaSet, name: provider-ibm-cloud-085cfba590e5-797bbd5f56, namespace: crossplane-system, uid: 0278cb0d-095c-45d0-8b78-a8959a14ded1}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'Error creating: pods "provider-ibm-cloud-085cfba590e5-797bbd5f56-" is forbidden: unable to validate against any security context constraint: [spec.containers[0].securityContext.securityContext.runAsUser:
  Invalid value: 2000: must be in the ranges: [1000620000, 1000629999]]'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: provider-ibm-cloud-085cfba590e5-797bbd5f56.695d26243309aa97, namespace: crossplane-system, uid: 388d3086-501a-5572-b272-7515b0b9cca6}
reason: FailedCreate
type: Warning
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-ibm-cloud-085cfba590e5, uid: 5daa079f-01d3-5566-9c9c-e0038856404e}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'post establish runtime hook failed for package: provider package deployment is unavailable with message: Deployment does not have minimum availability.'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: provider-ibm-cloud-085cfba590e5.afeeceb56fcca08f, namespace: default, uid: af59e5de-d5f3-5ab1-b965-9d44b307e959}
reason: SyncPackage
type: Warning
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  labels: {app: crossplane}
  name: crossplane
  namespace: crossplane-system
  uid: 8c42dad4-9dba-5fb6-a576-2af04acb2bff
spec:
  replicas: 1
  selector:
    matchLabels: {app: crossplane}
  template:
    metadata:
      labels: {app: crossplane}
    spec:
      containers:
      - image: xpkg.crossplane.io/crossplane/crossplane:v1.20.1
        name: crossplane
        securityContext: {runAsUser: 65532}
      serviceAccountName: crossplane
status:
  availableReplicas: 1
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', message: Deployment has minimum availability., reason: MinimumReplicasAvailable, status: 'True', type: Available}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: NewReplicaSetAvailable, status: 'True', type: Progressing}
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  labels: {app: crossplane, pod-template-hash: 797bbd5f56}
  name: crossplane-797bbd5f56-de727
  namespace: crossplane-system
  ownerReferences:
  - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: crossplane-797bbd5f56, uid: b83a114b-3bb3-4732-b4b6-b9a87f38464a}
  uid: a5ccd428-53b1-5501-b2ce-b4a3cd9260ef
spec:
  containers:
  - image: xpkg.crossplane.io/crossplane/crossplane:v1.20.1
    name: crossplane
    securityContext: {runAsUser: 65532}
  serviceAccountName: crossplane
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', status: 'True', type: Ready}
  containerStatuses:
  - image: xpkg.crossplane.io/crossplane/crossplane:v1.20.1
    name: crossplane
    ready: true
    restartCount: 0
    started: true
    state:
      running: {startedAt: '2026-12-29T08:00:00Z'}
  phase: Running
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  name: provider-ibm-cloud-085cfba590e5
  namespace: crossplane-system
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: ProviderRevision, name: provider-ibm-cloud-085cfba590e5, uid: 5daa079f-01d3-5566-9c9c-e0038856404e}
  uid: 564c7ac4-32a5-518f-b7a8-543471efee97
spec:
  replicas: 1
  selector:
    matchLabels: {pkg.crossplane.io/provider: provider-ibm-cloud, pkg.crossplane.io/revision: provider-ibm-cloud-085cfba590e5}
  template:
    metadata:
      labels: {pkg.crossplane.io/provider: provider-ibm-cloud, pkg.crossplane.io/revision: provider-ibm-cloud-085cfba590e5}
    spec:
      containers:
      - image: xpkg.crossplane.io/crossplane-contrib/provider-ibm-cloud:v0.2.0
        name: package-runtime
        securityContext: {runAsUser: 2000}
      serviceAccountName: provider-ibm-cloud-085cfba590e5
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: Deployment does not have minimum availability., reason: MinimumReplicasUnavailable, status: 'False', type: Available}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'pods "provider-ibm-cloud-085cfba590e5-797bbd5f56-" is forbidden: unable to validate against any security
      context constraint: [spec.containers[0].securityContext.securityContext.runAsUser: Invalid value: 2000: must be in the ranges: [1000620000, 1000629999]]', reason: FailedCreate,
    status: 'True', type: ReplicaFailure}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: ReplicaSet "provider-ibm-cloud-085cfba590e5-797bbd5f56" has timed out progressing., reason: ProgressDeadlineExceeded,
    status: 'False', type: Progressing}
  observedGeneration: 1
  unavailableReplicas: 1
