# grafana/crossplane-provider-grafana#449. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: default, uid: 1d72417c-885f-54b6-95b4-755cd6aa646c}
spec: {}
---
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: disable-most-resources, uid: ac4dfc8d-62c0-5883-bc43-56a316b185ce}
spec:
  activate: [dashboards.oss.grafana.crossplane.io, datasources.oss.grafana.crossplane.io]
status:
  activated: [dashboards.oss.grafana.crossplane.io, datasources.oss.grafana.crossplane.io]
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: Healthy, status: 'True', type: Healthy}
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-grafana, uid: 849eda9a-ac63-5985-b125-fc53e1fc6c96}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-grafana:v2.3.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'Package runtime health is "False" with message: post establish
      runtime hook failed for package: provider package deployment is unavailable with message: Deployment does not have minimum
      availability.', reason: UnhealthyPackageRevision, status: 'False', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/provider-grafana:v2.3.0
  currentRevision: provider-grafana-213103931d2b
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/provider-grafana:v2.3.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-grafana}
  name: provider-grafana-213103931d2b
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-grafana,
    uid: 849eda9a-ac63-5985-b125-fc53e1fc6c96}
  uid: d29ecd8e-24dc-57f3-b417-4773374b89cf
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/provider-grafana:v2.3.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  capabilities: [SafeStart]
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'post establish runtime hook failed for package: provider package
      deployment is unavailable with message: Deployment does not have minimum availability.', reason: UnhealthyPackageRevision,
    status: 'False', type: RuntimeHealthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: providerconfigs.grafana.crossplane.io}
  - {apiVersion: apiextensions.crossplane.io/v1alpha1, kind: ManagedResourceDefinition, name: dashboards.oss.grafana.crossplane.io}
  - {apiVersion: apiextensions.crossplane.io/v1alpha1, kind: ManagedResourceDefinition, name: datasources.oss.grafana.crossplane.io}
  - {apiVersion: apiextensions.crossplane.io/v1alpha1, kind: ManagedResourceDefinition, name: folders.oss.grafana.crossplane.io}
  - {apiVersion: apiextensions.crossplane.io/v1alpha1, kind: ManagedResourceDefinition, name: suppressedassertionsconfigs.asserts.grafana.crossplane.io}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/provider-grafana:v2.3.0
---
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  name: dashboards.oss.grafana.crossplane.io
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: ProviderRevision, name: provider-grafana-213103931d2b,
    uid: d29ecd8e-24dc-57f3-b417-4773374b89cf}
  uid: b83af754-223b-573a-9ccd-579f642c9538
spec:
  group: oss.grafana.crossplane.io
  names:
    categories: [crossplane, managed, grafana]
    kind: Dashboard
    plural: dashboards
  scope: Cluster
  state: Active
  versions:
  - {name: v1alpha1, served: true, storage: true}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: EstablishedManagedResource, status: 'True', type: Established}
---
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  name: datasources.oss.grafana.crossplane.io
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: ProviderRevision, name: provider-grafana-213103931d2b,
    uid: d29ecd8e-24dc-57f3-b417-4773374b89cf}
  uid: 04471564-59f3-5d18-8619-df64de78e8c2
spec:
  group: oss.grafana.crossplane.io
  names:
    categories: [crossplane, managed, grafana]
    kind: DataSource
    plural: datasources
  scope: Cluster
  state: Active
  versions:
  - {name: v1alpha1, served: true, storage: true}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: EstablishedManagedResource, status: 'True', type: Established}
---
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  name: folders.oss.grafana.crossplane.io
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: ProviderRevision, name: provider-grafana-213103931d2b,
    uid: d29ecd8e-24dc-57f3-b417-4773374b89cf}
  uid: a937ab56-e2ac-599b-b786-3d01da194e5a
spec:
  group: oss.grafana.crossplane.io
  names:
    categories: [crossplane, managed, grafana]
    kind: Folder
    plural: folders
  scope: Cluster
  state: Inactive
  versions:
  - {name: v1alpha1, served: true, storage: true}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: InactiveManagedResource, status: 'False', type: Established}
---
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  name: suppressedassertionsconfigs.asserts.grafana.crossplane.io
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: ProviderRevision, name: provider-grafana-213103931d2b,
    uid: d29ecd8e-24dc-57f3-b417-4773374b89cf}
  uid: e97022ea-b147-534f-9a00-1f423d4f3df3
spec:
  group: asserts.grafana.crossplane.io
  names:
    categories: [crossplane, managed, grafana]
    kind: SuppressedAssertionsConfig
    plural: suppressedassertionsconfigs
  scope: Cluster
  state: Inactive
  versions:
  - {name: v1alpha1, served: true, storage: true}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: InactiveManagedResource, status: 'False', type: Established}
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
  kind: Provider
  name: provider-grafana-213103931d2b
  source: xpkg.crossplane.io/crossplane-contrib/provider-grafana
  version: v2.3.0
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: DependencyResolutionSucceeded, status: 'True', type: Resolved}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: v1, kind: Pod, name: provider-grafana-213103931d2b-797bbd5f56-b5b23, namespace: crossplane-system,
  uid: bf0a3341-fea2-5a0c-b873-f95e8bda19a5}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: Back-off restarting failed container package-runtime in pod provider-grafana-213103931d2b-797bbd5f56-b5b23
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: provider-grafana-213103931d2b-797bbd5f56-b5b23.4050723bb33242d8,
  namespace: crossplane-system, uid: 304cb475-6fc4-5845-8868-24dbe5d18d52}
reason: BackOff
type: Warning
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-grafana-213103931d2b, uid: d29ecd8e-24dc-57f3-b417-4773374b89cf}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'post establish runtime hook failed for package: provider package deployment is unavailable with message: Deployment
  does not have minimum availability.'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: provider-grafana-213103931d2b.afeeceb56fcca08f, namespace: default,
  uid: a22368f0-e7c4-552e-9c6b-58511dd212ac}
reason: SyncPackage
type: Warning
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  name: provider-grafana-213103931d2b
  namespace: crossplane-system
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: ProviderRevision, name: provider-grafana-213103931d2b,
    uid: d29ecd8e-24dc-57f3-b417-4773374b89cf}
  uid: ecb35c83-3d21-5346-9117-7674380b8154
spec:
  replicas: 1
  selector:
    matchLabels: {pkg.crossplane.io/provider: provider-grafana, pkg.crossplane.io/revision: provider-grafana-213103931d2b}
  template:
    metadata:
      labels: {pkg.crossplane.io/provider: provider-grafana, pkg.crossplane.io/revision: provider-grafana-213103931d2b}
    spec:
      containers:
      - image: xpkg.crossplane.io/crossplane-contrib/provider-grafana:v2.3.0
        name: package-runtime
        securityContext: {runAsUser: 2000}
      serviceAccountName: provider-grafana-213103931d2b
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: Deployment does not have minimum availability., reason: MinimumReplicasUnavailable,
    status: 'False', type: Available}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: NewReplicaSetAvailable, status: 'True', type: Progressing}
  observedGeneration: 1
  replicas: 1
  unavailableReplicas: 1
  updatedReplicas: 1
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  name: provider-grafana-213103931d2b
  namespace: crossplane-system
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: ProviderRevision, name: provider-grafana-213103931d2b,
    uid: d29ecd8e-24dc-57f3-b417-4773374b89cf}
  uid: 12bc1e6d-c116-566e-8029-e8794bcb47e9
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  labels: {pkg.crossplane.io/provider: provider-grafana, pkg.crossplane.io/revision: provider-grafana-213103931d2b, pod-template-hash: 797bbd5f56}
  name: provider-grafana-213103931d2b-797bbd5f56-b5b23
  namespace: crossplane-system
  ownerReferences:
  - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: provider-grafana-213103931d2b-797bbd5f56,
    uid: 3648b977-a18e-4717-af74-cca72b926b95}
  uid: bf0a3341-fea2-5a0c-b873-f95e8bda19a5
spec:
  containers:
  - image: xpkg.crossplane.io/crossplane-contrib/provider-grafana:v2.3.0
    name: package-runtime
    securityContext: {runAsUser: 2000}
  serviceAccountName: provider-grafana-213103931d2b
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'containers with unready status: [package-runtime]', reason: ContainersNotReady,
    status: 'False', type: Ready}
  containerStatuses:
  - image: xpkg.crossplane.io/crossplane-contrib/provider-grafana:v2.3.0
    lastState:
      terminated: {exitCode: 1, finishedAt: '2026-12-30T09:37:10Z', reason: Error, startedAt: '2026-12-30T09:37:00Z'}
    name: package-runtime
    ready: false
    restartCount: 12
    started: false
    state:
      waiting: {message: back-off 5m0s restarting failed container=package-runtime pod=provider-grafana-213103931d2b-797bbd5f56-b5b23_crossplane-system(bf0a3341-fea2-5a0c-b873-f95e8bda19a5),
        reason: CrashLoopBackOff}
  phase: Running
