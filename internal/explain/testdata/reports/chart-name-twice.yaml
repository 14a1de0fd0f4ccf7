# crossplane-contrib/provider-helm#242. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-helm, uid: 18a387f7-f0a3-5b3e-b26f-c5395d5a1961}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-helm:v0.19.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/provider-helm:v0.19.0
  currentRevision: provider-helm-05f192f7cf75
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/provider-helm:v0.19.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-helm}
  name: provider-helm-05f192f7cf75
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-helm, uid: 18a387f7-f0a3-5b3e-b26f-c5395d5a1961}
  uid: c8018951-627d-5486-9545-98a4f7b012dc
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/provider-helm:v0.19.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: releases.helm.crossplane.io}
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: providerconfigs.helm.crossplane.io}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/provider-helm:v0.19.0
---
apiVersion: helm.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 1
  name: default
  uid: 7bb94a44-e167-5b84-89e0-bfaa92724279
spec:
  credentials: {source: InjectedIdentity}
status: {users: 1}
---
apiVersion: helm.crossplane.io/v1beta1
kind: Release
metadata:
  annotations: {crossplane.io/external-create-failed: '2026-12-30T09:40:00Z', crossplane.io/external-create-pending: '2026-12-30T09:40:00Z', crossplane.io/external-name: test}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  name: test
  uid: ac553bda-6a95-5350-abc6-a1fe3c64edde
spec:
  deletionPolicy: Delete
  forProvider:
    chart: {name: gha-runner-scale-set-controller, repository: 'oci://ghcr.io/actions/actions-runner-controller-charts/gha-runner-scale-set-controller', version: 0.9.3}
    namespace: arc-systems
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'create failed: failed to install release: failed to pull chart: failed to authorize: failed to fetch anonymous
      token: unexpected status from GET request to https://ghcr.io/token?scope=repository%3Aactions%2Factions-runner-controller-charts%2Fgha-runner-scale-set-controller%2Fgha-runner-scale-set-controller%3Apull&service=ghcr.io:
      403 Forbidden', reason: ReconcileError, status: 'False', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Creating, status: 'False', type: Ready}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, name: test, uid: ac553bda-6a95-5350-abc6-a1fe3c64edde}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'failed to install release: failed to pull chart: failed to authorize: failed to fetch anonymous token: unexpected status from GET request to https://ghcr.io/token?scope=repository%3Aactions%2Factions-runner-controller-charts%2Fgha-runner-scale-set-controller%2Fgha-runner-scale-set-controller%3Apull&service=ghcr.io:
  403 Forbidden'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: test.4d718b5f4877744c, namespace: default, uid: edc04bdc-4eec-5df4-89f1-ab20468b4a75}
reason: CannotCreateExternalResource
type: Warning
