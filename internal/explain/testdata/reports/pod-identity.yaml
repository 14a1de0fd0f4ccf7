# crossplane-contrib/provider-upjet-aws#1252. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-08-15T12:00:00Z', generation: 2, name: provider-aws-sqs, uid: 8be5898f-81cd-4c4a-9f18-91e6b138c680}
spec:
  ignoreCrossplaneConstraints: false
  package: xpkg.upbound.io/upbound/provider-aws-sqs:v1.3.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: patch-service-account}
  skipDependencyResolution: false
status:
  conditions:
  - {lastTransitionTime: '2026-09-14T11:10:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  - {lastTransitionTime: '2026-09-14T11:10:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  currentIdentifier: xpkg.upbound.io/upbound/provider-aws-sqs:v1.3.0
  currentRevision: provider-aws-sqs-05405d2c6ae7
  resolvedPackage: xpkg.upbound.io/upbound/provider-aws-sqs:v1.3.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-09-14T11:10:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-aws-sqs}
  name: provider-aws-sqs-05405d2c6ae7
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-aws-sqs,
    uid: 8be5898f-81cd-4c4a-9f18-91e6b138c680}
  uid: 48c54d24-219e-4067-bc7c-e5fc606010f9
spec:
  desiredState: Active
  image: xpkg.upbound.io/upbound/provider-aws-sqs:v1.3.0
  revision: 2
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: patch-service-account}
  tlsServerSecretName: provider-aws-sqs-tls-server
status:
  conditions:
  - {lastTransitionTime: '2026-09-14T11:10:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  foundDependencies: 1
  installedDependencies: 1
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: queues.sqs.aws.upbound.io, uid: 68a46749-bca4-4618-af2d-39ae76ec2505}
  resolvedImage: xpkg.upbound.io/upbound/provider-aws-sqs:v1.3.0
---
apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 1
  name: prod
  uid: bf8c6f22-4831-481c-a85c-9941bbe77ba8
spec:
  credentials: {source: IRSA}
status: {users: 1}
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata: {creationTimestamp: '2026-08-15T12:00:00Z', generation: 1, name: patch-service-account, uid: 3ae16456-5689-4f91-824a-33179861f520}
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers: []
          serviceAccountName: crossplane
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-08-15T12:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-aws-sqs}
  name: provider-aws-sqs-197168567b29
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-aws-sqs,
    uid: 8be5898f-81cd-4c4a-9f18-91e6b138c680}
  uid: f3dd9b8c-2b73-4547-8539-3b41e1d3fef9
spec:
  desiredState: Inactive
  image: xpkg.upbound.io/upbound/provider-aws-sqs:v1.2.1
  revision: 1
  runtimeConfigRef: {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, name: patch-service-account}
  tlsServerSecretName: provider-aws-sqs-tls-server
status:
  conditions:
  - {lastTransitionTime: '2026-09-14T11:10:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  foundDependencies: 1
  installedDependencies: 1
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: queues.sqs.aws.upbound.io, uid: 68a46749-bca4-4618-af2d-39ae76ec2505}
  resolvedImage: xpkg.upbound.io/upbound/provider-aws-sqs:v1.2.1
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  annotations: {crossplane.io/external-create-pending: '2026-08-15T12:00:00Z', crossplane.io/external-create-succeeded: '2026-08-15T12:00:00Z',
    crossplane.io/external-name: 'https://sqs.us-east-1.amazonaws.com/111122223333/my-queue'}
  creationTimestamp: '2026-08-15T12:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 1
  name: my-queue
  uid: 2df373cb-9de9-429c-8860-7fec8537f24f
spec:
  deletionPolicy: Delete
  forProvider: {name: my-queue, region: us-east-1}
  managementPolicies: ['*']
  providerConfigRef: {name: prod}
status:
  atProvider: {id: 'https://sqs.us-east-1.amazonaws.com/111122223333/my-queue', url: 'https://sqs.us-east-1.amazonaws.com/111122223333/my-queue'}
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-09-14T11:11:00Z', message: 'connect failed: cannot initialize the Terraform plugin SDK async
      external client: cannot get terraform setup: cache manager failure: cannot calculate the hash for the credentials file:
      token file name cannot be empty', reason: ReconcileError, status: 'False', type: Synced}
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2026-09-14T11:10:00Z'
  generation: 1
  labels: {pkg.crossplane.io/provider: provider-aws-sqs, pkg.crossplane.io/revision: provider-aws-sqs-05405d2c6ae7, pod-template-hash: 7d718d8e3}
  name: provider-aws-sqs-05405d2c6ae7-7d718d8e3-x7k2q
  namespace: crossplane-system
  ownerReferences:
  - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: provider-aws-sqs-05405d2c6ae7-7d718d8e3,
    uid: 7cae4d25-607a-4519-8185-d91110e36eb4}
  uid: 5e5b5f79-71ee-435d-bf42-a833cdf369a7
spec:
  containers:
  - env:
    - {name: TLS_SERVER_CERTS_DIR, value: /tls/server}
    - {name: AWS_STS_REGIONAL_ENDPOINTS, value: regional}
    - {name: AWS_REGION, value: us-east-1}
    - {name: AWS_CONTAINER_CREDENTIALS_FULL_URI, value: 'http://169.254.170.23/v1/credentials'}
    - {name: AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE, value: /var/run/secrets/pods.eks.amazonaws.com/serviceaccount/eks-pod-identity-token}
    image: xpkg.upbound.io/upbound/provider-aws-sqs:v1.3.0
    name: package-runtime
    resources: {}
    volumeMounts:
    - {mountPath: /var/run/secrets/pods.eks.amazonaws.com/serviceaccount, name: eks-pod-identity-token, readOnly: true}
  nodeName: node-1
  serviceAccountName: crossplane
  volumes:
  - name: eks-pod-identity-token
    projected:
      sources:
      - serviceAccountToken: {audience: pods.eks.amazonaws.com, expirationSeconds: 86400, path: eks-pod-identity-token}
status:
  conditions:
  - {lastTransitionTime: '2026-09-14T11:10:00Z', status: 'True', type: Initialized}
  - {lastTransitionTime: '2026-09-14T11:10:00Z', status: 'True', type: Ready}
  - {lastTransitionTime: '2026-09-14T11:10:00Z', status: 'True', type: ContainersReady}
  - {lastTransitionTime: '2026-09-14T11:10:00Z', status: 'True', type: PodScheduled}
  containerStatuses:
  - image: xpkg.upbound.io/upbound/provider-aws-sqs:v1.3.0
    lastState: {}
    name: package-runtime
    ready: true
    restartCount: 0
    started: true
    state:
      running: {startedAt: '2026-09-14T11:10:00Z'}
  phase: Running
  podIP: 10.244.0.19
---
apiVersion: v1
kind: ServiceAccount
metadata: {creationTimestamp: '2026-08-15T12:00:00Z', name: crossplane, namespace: crossplane-system, uid: d6b801f4-fe46-4972-8eb9-adbe3054c565}
