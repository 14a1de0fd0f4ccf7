# crossplane-contrib/provider-kubernetes#409. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-kubernetes, uid: 07ff774c-0a7c-5245-9604-f85f2085d6ed}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-kubernetes:v1.1.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'Package revision health is "False" with message: cannot establish control of object: providerconfigs.kubernetes.crossplane.io
      is already controlled by ProviderRevision provider-kubernetes-3c1712b01e08 (UID 43c44be1-cc57-4fe5-b774-ad7f6ff36ef4)', reason: UnhealthyPackageRevision, status: 'False',
    type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/provider-kubernetes:v1.1.0
  currentRevision: provider-kubernetes-b251d2b1b12b
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/provider-kubernetes:v1.1.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-kubernetes}
  name: provider-kubernetes-b251d2b1b12b
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-kubernetes, uid: 07ff774c-0a7c-5245-9604-f85f2085d6ed}
  uid: ef550cb2-de4d-58ca-9eca-21112bfd8df6
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/provider-kubernetes:v1.1.0
  revision: 2
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'cannot establish control of object: providerconfigs.kubernetes.crossplane.io is already controlled by ProviderRevision
      provider-kubernetes-3c1712b01e08 (UID 43c44be1-cc57-4fe5-b774-ad7f6ff36ef4)', reason: UnhealthyPackageRevision, status: 'False', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: Package revision is not healthy yet, reason: UnhealthyPackageRevision, status: 'False', type: RuntimeHealthy}
  objectRefs: []
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/provider-kubernetes:v1.1.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-kubernetes}
  name: provider-kubernetes-3c1712b01e08
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-kubernetes, uid: 07ff774c-0a7c-5245-9604-f85f2085d6ed}
  uid: 43c44be1-cc57-4fe5-b774-ad7f6ff36ef4
spec: {desiredState: Inactive, image: 'xpkg.crossplane.io/crossplane-contrib/provider-kubernetes:v0.18.0', revision: 1}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RevisionHealthy}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: RuntimeHealthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: objects.kubernetes.crossplane.io}
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: providerconfigs.kubernetes.crossplane.io}
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: providerconfigusages.kubernetes.crossplane.io}
---
apiVersion: kubernetes.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 1
  name: default
  uid: 0a7fc73d-61e3-57ea-9cc0-5ee372f05b00
spec:
  credentials: {source: InjectedIdentity}
status: {users: 1}
---
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  annotations: {crossplane.io/external-create-pending: '2026-12-30T09:00:00Z', crossplane.io/external-create-succeeded: '2026-12-30T09:00:00Z', crossplane.io/external-name: team-ns}
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  name: team-ns
  uid: cb5ed032-2573-55c6-b0d6-7eacdb347804
spec:
  deletionPolicy: Delete
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata: {name: team}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider:
    id: team-ns
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata: {name: team}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-kubernetes-b251d2b1b12b, uid: ef550cb2-de4d-58ca-9eca-21112bfd8df6}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'cannot establish control of object: providerconfigs.kubernetes.crossplane.io is already controlled by ProviderRevision provider-kubernetes-3c1712b01e08
  (UID 43c44be1-cc57-4fe5-b774-ad7f6ff36ef4)'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: provider-kubernetes-b251d2b1b12b.fda7aebec145294a, namespace: default, uid: eb60e141-9104-592e-bdaa-fe75e0b36516}
reason: SyncPackage
type: Warning
