# crossplane/crossplane#7458. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: default, uid: 1d72417c-885f-54b6-95b4-755cd6aa646c}
spec: {}
---
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: default, uid: ac4dfc8d-62c0-5883-bc43-56a316b185ce}
spec:
  activate: ['*']
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: Healthy, status: 'True', type: Healthy}
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-family-azure, uid: f87bb2f0-bdf3-5b6b-b25f-78b591ade476}
spec:
  package: xpkg.upbound.io/upbound/provider-family-azure:v2.5.6@sha256:b6f5cbc791b131a76b8e6b031333dae62db05266d1b12988bb12ff14226215d5
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.upbound.io/upbound/provider-family-azure:v2.5.6@sha256:b6f5cbc791b131a76b8e6b031333dae62db05266d1b12988bb12ff14226215d5
  currentRevision: provider-family-azure-ce9e7502b10b
  resolvedPackage: xpkg.upbound.io/upbound/provider-family-azure:v2.5.6@sha256:b6f5cbc791b131a76b8e6b031333dae62db05266d1b12988bb12ff14226215d5
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-family-azure}
  name: provider-family-azure-ce9e7502b10b
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-family-azure,
    uid: f87bb2f0-bdf3-5b6b-b25f-78b591ade476}
  uid: c3ac3e66-30c4-54af-8c61-7a5ffb71d0b8
spec:
  desiredState: Active
  image: xpkg.upbound.io/upbound/provider-family-azure:v2.5.6@sha256:b6f5cbc791b131a76b8e6b031333dae62db05266d1b12988bb12ff14226215d5
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RuntimeHealthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: providerconfigs.azure.upbound.io}
  resolvedImage: xpkg.upbound.io/upbound/provider-family-azure:v2.5.6@sha256:b6f5cbc791b131a76b8e6b031333dae62db05266d1b12988bb12ff14226215d5
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-azure-storage, uid: b233152f-e928-56b6-9abb-8fd44cfd554c}
spec:
  package: xpkg.upbound.io/upbound/provider-azure-storage:v2.5.6@sha256:2e10e0d89075cfdf3a1fe097f26f1941229e94593d2cf5f3886d8d46e5fb6a49
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'Package revision health is "False" with message: cannot resolve
      package dependencies: missing dependencies: "xpkg.upbound.io/upbound/provider-family-azure" (v2.5.6)', reason: UnhealthyPackageRevision,
    status: 'False', type: Healthy}
  currentIdentifier: xpkg.upbound.io/upbound/provider-azure-storage:v2.5.6@sha256:2e10e0d89075cfdf3a1fe097f26f1941229e94593d2cf5f3886d8d46e5fb6a49
  currentRevision: provider-azure-storage-da9579caf1dd
  resolvedPackage: xpkg.upbound.io/upbound/provider-azure-storage:v2.5.6@sha256:2e10e0d89075cfdf3a1fe097f26f1941229e94593d2cf5f3886d8d46e5fb6a49
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-azure-storage}
  name: provider-azure-storage-da9579caf1dd
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-azure-storage,
    uid: b233152f-e928-56b6-9abb-8fd44cfd554c}
  uid: fc16e689-efcc-58ab-9c0b-d911c62b6d09
spec:
  desiredState: Active
  image: xpkg.upbound.io/upbound/provider-azure-storage:v2.5.6@sha256:2e10e0d89075cfdf3a1fe097f26f1941229e94593d2cf5f3886d8d46e5fb6a49
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'cannot resolve package dependencies: missing dependencies: "xpkg.upbound.io/upbound/provider-family-azure"
      (v2.5.6)', reason: UnhealthyPackageRevision, status: 'False', type: RevisionHealthy}
  foundDependencies: 1
  objectRefs: []
  resolvedImage: xpkg.upbound.io/upbound/provider-azure-storage:v2.5.6@sha256:2e10e0d89075cfdf3a1fe097f26f1941229e94593d2cf5f3886d8d46e5fb6a49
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
  name: provider-family-azure-ce9e7502b10b
  source: xpkg.upbound.io/upbound/provider-family-azure
  version: sha256:b6f5cbc791b131a76b8e6b031333dae62db05266d1b12988bb12ff14226215d5
- apiVersion: pkg.crossplane.io/v1
  dependencies:
  - {constraints: v2.5.6, package: xpkg.upbound.io/upbound/provider-family-azure, type: Provider}
  kind: Provider
  name: provider-azure-storage-da9579caf1dd
  source: xpkg.upbound.io/upbound/provider-azure-storage
  version: sha256:2e10e0d89075cfdf3a1fe097f26f1941229e94593d2cf5f3886d8d46e5fb6a49
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: DependencyResolutionSucceeded, status: 'True', type: Resolved}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-azure-storage-da9579caf1dd, uid: fc16e689-efcc-58ab-9c0b-d911c62b6d09}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'cannot resolve package dependencies: missing dependencies: "xpkg.upbound.io/upbound/provider-family-azure" (v2.5.6)'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: provider-azure-storage-da9579caf1dd.c834ea45d9996601, namespace: default,
  uid: 3915a1f0-67e3-5d00-bda8-37dbe8cf570b}
reason: ResolveDependencies
type: Warning
