# crossplane-contrib/provider-kubernetes#146. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: default, uid: 1d72417c-885f-54b6-95b4-755cd6aa646c}
spec: {}
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-30T09:00:00Z', generation: 1, name: provider-kubernetes, uid: 07ff774c-0a7c-5245-9604-f85f2085d6ed}
spec:
  package: artifactory.example.com/crossplane/provider-kubernetes:main
  packagePullPolicy: Always
  packagePullSecrets:
  - {name: registrypullsecret}
  revisionActivationPolicy: Automatic
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'cannot unpack package: failed to fetch package digest from remote:
      resource name may not be empty', reason: UnpackingPackage, status: 'False', type: Installed}
---
apiVersion: pkg.crossplane.io/v1beta1
kind: Lock
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [lock.pkg.crossplane.io]
  generation: 1
  name: lock
  uid: 566d4b8e-5bed-5592-a87a-37bef94a16dd
packages: []
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: DependencyResolutionSucceeded, status: 'True', type: Resolved}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-kubernetes, uid: 07ff774c-0a7c-5245-9604-f85f2085d6ed}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'cannot unpack package: failed to fetch package digest from remote: resource name may not be empty'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: provider-kubernetes.930fe79f3011d8e9, namespace: default, uid: 8bb33144-00f6-5da3-b187-5bd46e083aee}
reason: UnpackPackage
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
  - {lastTransitionTime: '2026-12-29T08:00:00Z', message: Deployment has minimum availability., reason: MinimumReplicasAvailable,
    status: 'True', type: Available}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: NewReplicaSetAvailable, status: 'True', type: Progressing}
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: v1
imagePullSecrets:
- {}
kind: ServiceAccount
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: crossplane, namespace: crossplane-system, uid: 98b4396d-71a8-5749-b2fb-d4b2a8c608f3}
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
  - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: crossplane-797bbd5f56, uid: 95e3ee28-7f52-423a-a1a4-f18cfca8676f}
  uid: a5ccd428-53b1-5501-b2ce-b4a3cd9260ef
spec:
  containers:
  - image: xpkg.crossplane.io/crossplane/crossplane:v1.20.1
    name: crossplane
    securityContext: {runAsUser: 65532}
  imagePullSecrets:
  - {}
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
