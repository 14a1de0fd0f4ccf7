# crossplane-contrib/provider-gcp#473. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-gcp, uid: 1e6aebdd-6b6d-5c07-bf90-77028c30d567}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-gcp:v0.22.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/provider-gcp:v0.22.0
  currentRevision: provider-gcp-dd3db3a6d051
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/provider-gcp:v0.22.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-gcp}
  name: provider-gcp-dd3db3a6d051
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-gcp, uid: 1e6aebdd-6b6d-5c07-bf90-77028c30d567}
  uid: 239c2ed6-c1a0-5030-a00d-6a61dc328cc1
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/provider-gcp:v0.22.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: cloudsqlinstances.database.gcp.crossplane.io}
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: providerconfigs.gcp.crossplane.io}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/provider-gcp:v0.22.0
---
apiVersion: gcp.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 1
  name: default
  uid: daa9e1d6-145f-5a5d-8486-271c26e7db1e
spec:
  credentials:
    secretRef: {key: credentials, name: creds, namespace: crossplane-system}
    source: Secret
status: {users: 1}
---
apiVersion: database.gcp.crossplane.io/v1beta1
kind: CloudSQLInstance
metadata:
  annotations: {crossplane.io/external-name: testdb-mysql-master}
  creationTimestamp: '2026-12-29T08:00:00Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-12-30T09:01:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  name: testdb-mysql-master
  uid: 5658bf49-3054-5f05-9c38-fd00d025f144
spec:
  deletionPolicy: Delete
  forProvider:
    databaseVersion: MYSQL_5_7
    failoverReplica: {name: testdb-mysql-failover}
    region: us-central1
    settings: {tier: db-n1-standard-1}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider:
    failoverReplica: {available: true}
    state: RUNNABLE
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'delete failed: cannot delete the CloudSQL instance: googleapi: Error 400: The requested operation is not
      valid for a replication master instance., errorReplicationMasterInvalidOperation', reason: ReconcileError, status: 'False', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Deleting, status: 'False', type: Ready}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: database.gcp.crossplane.io/v1beta1, kind: CloudSQLInstance, name: testdb-mysql-master, uid: 5658bf49-3054-5f05-9c38-fd00d025f144}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'cannot delete the CloudSQL instance: googleapi: Error 400: The requested operation is not valid for a replication master instance., errorReplicationMasterInvalidOperation'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: testdb-mysql-master.2dd93359cfed875c, namespace: default, uid: f1671a7a-8a17-52ef-86b6-72a75db7ef2f}
reason: CannotDeleteExternalResource
type: Warning
