# crossplane-contrib/provider-upjet-azure#743. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: provider-family-azure, uid: f87bb2f0-bdf3-5b6b-b25f-78b591ade476}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-family-azure:v1.1.0
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/provider-family-azure:v1.1.0
  currentRevision: provider-family-azure-8358a3ae0df9
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/provider-family-azure:v1.1.0
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: provider-family-azure}
  name: provider-family-azure-8358a3ae0df9
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Provider, name: provider-family-azure, uid: f87bb2f0-bdf3-5b6b-b25f-78b591ade476}
  uid: 5bdd914d-c206-5f8c-a2a5-2172c9c62d01
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/provider-family-azure:v1.1.0
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  objectRefs:
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: resourcegroups.azure.upbound.io}
  - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: providerconfigs.azure.upbound.io}
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/provider-family-azure:v1.1.0
---
apiVersion: azure.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 1
  name: default
  uid: 3043a51a-6b71-56ee-ac02-845e889bb222
spec:
  clientID: 623b9471-0382-4168-a990-152d29154100
  credentials: {source: OIDCTokenFile}
  environment: usgovernment
  oidcTokenFilePath: /var/run/secrets/azure/tokens/azure-identity-token
  subscriptionID: 684845e3-720b-4b26-bdbb-b1db5b8350b2
  tenantID: 6516e29a-b90f-4a64-9f38-96c3413fa69e
status: {users: 1}
---
apiVersion: azure.upbound.io/v1beta1
kind: ResourceGroup
metadata:
  annotations: {crossplane.io/external-name: gov-rg}
  creationTimestamp: '2026-12-30T09:00:00Z'
  generation: 1
  name: gov-rg
  uid: 6ec21eda-7aba-5cdd-b0fd-69200cdea455
spec:
  deletionPolicy: Delete
  forProvider: {location: usgovvirginia}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'connect failed: cannot initialize the Terraform plugin SDK async external client: cannot get terraform
      setup: failed to configure the provider: [{0 building account: could not acquire access token to parse claims: clientCredentialsToken: received HTTP status
      400 with response: {"error":"invalid_request","error_description":"AADSTS900382: Confidential Client is not supported in Cross Cloud request. Trace ID: 5dd41703-1119-4a89-b5c8-bc90be870300
      Correlation ID: 479c09ce-a351-43f9-89e5-d38c62a89f59 Timestamp: 2026-12-30 09:40:00Z","error_codes":[900382]}  []}]', reason: ReconcileError, status: 'False',
    type: Synced}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: azure.upbound.io/v1beta1, kind: ResourceGroup, name: gov-rg, uid: 6ec21eda-7aba-5cdd-b0fd-69200cdea455}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'cannot initialize the Terraform plugin SDK async external client: cannot get terraform setup: failed to configure the provider: [{0 building account: could
  not acquire access token to parse claims: clientCredentialsToken: received HTTP status 400 with response: {"error":"invalid_request","error_description":"AADSTS900382:
  Confidential Client is not supported in Cross Cloud request. Trace ID: 5dd41703-1119-4a89-b5c8-bc90be870300 Correlation ID: 479c09ce-a351-43f9-89e5-d38c62a89f59
  Timestamp: 2026-12-30 09:40:00Z","error_codes":[900382]}  []}]'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: gov-rg.c7255f0f11b4f97c, namespace: default, uid: 6deabbd0-31da-5dfc-8ab2-dafea649196c}
reason: CannotConnectToProvider
type: Warning
