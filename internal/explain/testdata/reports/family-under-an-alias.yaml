# devantler-tech/platform#3454. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  generation: 1
  labels: {kustomize.toolkit.fluxcd.io/name: infrastructure, kustomize.toolkit.fluxcd.io/namespace: flux-system}
  name: provider-aws-iam
  uid: 179665db-92fa-40e5-96d1-0611200a5822
spec:
  ignoreCrossplaneConstraints: false
  package: xpkg.upbound.io/upbound/provider-aws-iam:v2.6.1
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: provider-limits}
  skipDependencyResolution: false
status:
  conditions:
  - {lastTransitionTime: '2026-09-13T21:00:00Z', message: 'Package revision health is "False" with message: cannot resolve
      package dependencies: cannot initialize dependency graph from the packages in the lock: node xpkg.upbound.io/upbound/provider-family-aws
      already exists', reason: UnhealthyPackageRevision, status: 'False', type: Healthy}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  currentIdentifier: xpkg.upbound.io/upbound/provider-aws-iam:v2.6.1
  currentRevision: provider-aws-iam-55e0c67e7ffd
  resolvedPackage: xpkg.upbound.io/upbound/provider-aws-iam:v2.6.1
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-09-13T21:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-aws-iam}
  name: provider-aws-iam-55e0c67e7ffd
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-aws-iam,
    uid: 179665db-92fa-40e5-96d1-0611200a5822}
  uid: 8462d606-247b-4956-a80e-ad1e8d96cbaa
spec:
  desiredState: Active
  image: xpkg.upbound.io/upbound/provider-aws-iam:v2.6.1
  revision: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: provider-limits}
  tlsServerSecretName: provider-aws-iam-tls-server
status:
  conditions:
  - {lastTransitionTime: '2026-09-13T21:00:00Z', message: 'cannot resolve package dependencies: cannot initialize dependency
      graph from the packages in the lock: node xpkg.upbound.io/upbound/provider-family-aws already exists', reason: UnhealthyPackageRevision,
    status: 'False', type: RevisionHealthy}
  resolvedImage: xpkg.upbound.io/upbound/provider-aws-iam:v2.6.1
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  generation: 1
  labels: {kustomize.toolkit.fluxcd.io/name: infrastructure, kustomize.toolkit.fluxcd.io/namespace: flux-system}
  name: provider-family-aws
  uid: 27a7821e-ee6a-40d4-b206-26dc02f650fb
spec:
  ignoreCrossplaneConstraints: false
  package: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: provider-limits}
  skipDependencyResolution: false
status:
  conditions:
  - {lastTransitionTime: '2026-09-13T21:00:00Z', message: 'Package revision health is "False" with message: cannot resolve
      package dependencies: cannot initialize dependency graph from the packages in the lock: node xpkg.upbound.io/upbound/provider-family-aws
      already exists', reason: UnhealthyPackageRevision, status: 'False', type: Healthy}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  currentIdentifier: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
  currentRevision: provider-family-aws-f49220d77cce
  resolvedPackage: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-09-13T21:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-family-aws}
  name: provider-family-aws-f49220d77cce
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-family-aws,
    uid: 27a7821e-ee6a-40d4-b206-26dc02f650fb}
  uid: 5b8ce844-85fe-4ee9-9023-57b0946c43e8
spec:
  desiredState: Active
  image: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
  revision: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: provider-limits}
  tlsServerSecretName: provider-family-aws-tls-server
status:
  conditions:
  - {lastTransitionTime: '2026-09-13T21:00:00Z', message: 'cannot resolve package dependencies: cannot initialize dependency
      graph from the packages in the lock: node xpkg.upbound.io/upbound/provider-family-aws already exists', reason: UnhealthyPackageRevision,
    status: 'False', type: RevisionHealthy}
  resolvedImage: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-09-13T21:00:00Z', generation: 1, name: upbound-provider-family-aws, uid: a7be9c8d-7872-4077-a687-ec1c90955838}
spec:
  ignoreCrossplaneConstraints: false
  package: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  skipDependencyResolution: false
status:
  conditions:
  - {lastTransitionTime: '2026-09-13T21:00:00Z', message: 'Package revision health is "False" with message: cannot resolve
      package dependencies: cannot initialize dependency graph from the packages in the lock: node xpkg.upbound.io/upbound/provider-family-aws
      already exists', reason: UnhealthyPackageRevision, status: 'False', type: Healthy}
  - {lastTransitionTime: '2026-09-13T21:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  currentIdentifier: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
  currentRevision: upbound-provider-family-aws-f49220d77cce
  resolvedPackage: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-09-13T21:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: upbound-provider-family-aws}
  name: upbound-provider-family-aws-f49220d77cce
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: upbound-provider-family-aws,
    uid: a7be9c8d-7872-4077-a687-ec1c90955838}
  uid: b4d47cb9-d26f-4679-8ff8-c2aee7a9802d
spec:
  desiredState: Active
  image: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
  revision: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: default}
  tlsServerSecretName: upbound-provider-family-aws-tls-server
status:
  conditions:
  - {lastTransitionTime: '2026-09-13T21:00:00Z', message: 'cannot resolve package dependencies: cannot initialize dependency
      graph from the packages in the lock: node xpkg.upbound.io/upbound/provider-family-aws already exists', reason: UnhealthyPackageRevision,
    status: 'False', type: RevisionHealthy}
  resolvedImage: xpkg.upbound.io/upbound/provider-family-aws:v2.6.1
---
apiVersion: pkg.crossplane.io/v1beta1
kind: Lock
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  finalizers: [lock.pkg.crossplane.io]
  name: lock
  uid: cc739d96-556e-49b0-b305-afff53abe9f3
packages:
- apiVersion: pkg.crossplane.io/v1
  dependencies:
  - {constraints: v2.6.1, package: xpkg.upbound.io/upbound/provider-family-aws, type: Provider}
  kind: Provider
  name: provider-aws-iam-55e0c67e7ffd
  source: xpkg.upbound.io/upbound/provider-aws-iam
  version: v2.6.1
- apiVersion: pkg.crossplane.io/v1
  dependencies: []
  kind: Provider
  name: provider-family-aws-f49220d77cce
  source: xpkg.upbound.io/upbound/provider-family-aws
  version: v2.6.1
- apiVersion: pkg.crossplane.io/v1
  dependencies: []
  kind: Provider
  name: provider-upjet-github-e17a627bb99d
  source: ghcr.io/crossplane-contrib/provider-upjet-github
  version: v0.19.1
- apiVersion: pkg.crossplane.io/v1
  dependencies: []
  kind: Provider
  name: upbound-provider-family-aws-f49220d77cce
  source: xpkg.upbound.io/upbound/provider-family-aws
  version: v2.6.1
status:
  conditions:
  - {lastTransitionTime: '2026-09-13T21:00:00Z', message: 'Error occurred during dependency resolution cannot build DAG: node
      xpkg.upbound.io/upbound/provider-family-aws already exists', reason: DependencyResolutionFailed, status: 'False', type: Resolved}
