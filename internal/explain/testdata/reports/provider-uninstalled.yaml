# crossplane/crossplane#4251. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-08-15T12:00:00Z', generation: 1, name: provider-aws-s3, uid: 270b3444-1da2-41b7-9813-c9619ec80cf1}
spec:
  ignoreCrossplaneConstraints: false
  package: xpkg.upbound.io/upbound/provider-aws-s3:v1.21.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  skipDependencyResolution: false
status:
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  currentIdentifier: xpkg.upbound.io/upbound/provider-aws-s3:v1.21.0
  currentRevision: provider-aws-s3-4be6207691e2
  resolvedPackage: xpkg.upbound.io/upbound/provider-aws-s3:v1.21.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-aws-s3}
  name: provider-aws-s3-4be6207691e2
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-aws-s3,
    uid: 270b3444-1da2-41b7-9813-c9619ec80cf1}
  uid: 264b8aa4-3e92-4c36-8f27-e38694f67594
spec:
  desiredState: Active
  image: xpkg.upbound.io/upbound/provider-aws-s3:v1.21.0
  revision: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  tlsServerSecretName: provider-aws-s3-tls-server
status:
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  foundDependencies: 1
  installedDependencies: 1
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: buckets.s3.aws.upbound.io, uid: 7889c855-eb25-4e13-923a-35492c4a9045}
  resolvedImage: xpkg.upbound.io/upbound/provider-aws-s3:v1.21.0
---
apiVersion: sqs.aws.crossplane.io/v1beta1
kind: Queue
metadata:
  annotations: {crossplane.io/external-create-pending: '2026-08-15T12:00:00Z', crossplane.io/external-create-succeeded: '2026-08-15T12:00:00Z',
    crossplane.io/external-name: orders}
  creationTimestamp: '2026-08-15T12:00:00Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-09-14T10:25:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 3
  name: orders
  uid: 4d5d7158-c3c0-435b-8689-f7c1abde606e
spec:
  deletionPolicy: Delete
  forProvider: {region: us-east-1}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {arn: 'arn:aws:sqs:us-east-1:111122223333:orders', url: 'https://sqs.us-east-1.amazonaws.com/111122223333/orders'}
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
