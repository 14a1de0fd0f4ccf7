# crossplane-contrib/provider-helm#115. A made-up dump in the shape of that report.
---
apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 1
  name: default
  uid: a8e2d65e-de2f-5fa9-9b9d-27f237dd1e65
spec:
  credentials:
    secretRef: {key: credentials, name: creds, namespace: crossplane-system}
    source: Secret
status: {}
---
apiVersion: helm.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: providerconfig-helm}
  creationTimestamp: '2026-12-30T09:00:00Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-12-30T09:01:00Z'
  finalizers: [in-use.crossplane.io]
  generation: 2
  labels: {crossplane.io/claim-name: platform-ref-aws, crossplane.io/claim-namespace: team-a, crossplane.io/composite: platform-ref-aws-xj2qm-eks}
  name: platform-ref-aws
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XEKS, name: platform-ref-aws-xj2qm-eks,
    uid: 8975b7d1-aa97-478b-bd89-f94b8fa7ee06}
  uid: f30ae112-2615-5ac0-9d22-32d0e8600155
spec:
  credentials:
    secretRef: {key: kubeconfig, name: 505ee2e5-19e3-4e3f-b253-9b2e7e30874a-ekscluster, namespace: crossplane-system}
    source: Secret
status: {users: 1}
---
apiVersion: helm.crossplane.io/v1beta1
kind: Release
metadata:
  annotations: {crossplane.io/composition-resource-name: prometheus, crossplane.io/external-name: platform-ref-aws-xj2qm-z7bz5}
  creationTimestamp: '2026-12-30T09:00:00Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-12-30T09:01:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 2
  labels: {crossplane.io/claim-name: platform-ref-aws, crossplane.io/claim-namespace: team-a, crossplane.io/composite: platform-ref-aws-xj2qm-svc}
  name: platform-ref-aws-xj2qm-z7bz5
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XServices, name: platform-ref-aws-xj2qm-svc,
    uid: c917ac37-833f-416e-bc17-28cb10a926ff}
  uid: 802d4d75-c243-5d76-914a-a93681eb0fed
spec:
  deletionPolicy: Delete
  forProvider:
    chart: {name: kube-prometheus-stack, repository: 'https://prometheus-community.github.io/helm-charts', version: 34.5.1}
    namespace: operators
  managementPolicies: ['*']
  providerConfigRef: {name: platform-ref-aws}
status:
  atProvider: {releaseDescription: Install complete, revision: 1, state: deployed}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'connect failed: failed to extract kubeconfig: cannot get credentials
      secret: Secret "505ee2e5-19e3-4e3f-b253-9b2e7e30874a-ekscluster" not found', reason: ReconcileError, status: 'False',
    type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Deleting, status: 'False', type: Ready}
---
apiVersion: helm.crossplane.io/v1beta1
kind: ProviderConfigUsage
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  generation: 1
  labels: {crossplane.io/provider-config: platform-ref-aws}
  name: 802d4d75-c243-5d76-914a-a93681eb0fed
  ownerReferences:
  - {apiVersion: helm.crossplane.io/v1beta1, blockOwnerDeletion: true, controller: true, kind: Release, name: platform-ref-aws-xj2qm-z7bz5,
    uid: 802d4d75-c243-5d76-914a-a93681eb0fed}
  uid: c3b8bdcb-418d-5324-836f-17bf900835fd
providerConfigRef: {name: platform-ref-aws}
resourceRef: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, name: platform-ref-aws-xj2qm-z7bz5}
---
apiVersion: helm.crossplane.io/v1beta1
kind: Release
metadata:
  annotations: {crossplane.io/composition-resource-name: prometheus, crossplane.io/external-name: platform-ref-aws-xj2qm-z7bz5}
  creationTimestamp: '2026-12-30T09:00:00Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-12-30T09:01:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 2
  labels: {crossplane.io/claim-name: platform-ref-aws, crossplane.io/claim-namespace: team-a, crossplane.io/composite: platform-ref-aws-xj2qm-svc}
  name: platform-ref-aws-xj2qm-z7bz5
  ownerReferences:
  - {apiVersion: platform.example.org/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XServices, name: platform-ref-aws-xj2qm-svc,
    uid: c917ac37-833f-416e-bc17-28cb10a926ff}
  uid: 802d4d75-c243-5d76-914a-a93681eb0fed
spec:
  deletionPolicy: Delete
  forProvider:
    chart: {name: kube-prometheus-stack, repository: 'https://prometheus-community.github.io/helm-charts', version: 34.5.1}
    namespace: operators
  managementPolicies: ['*']
  providerConfigRef: {name: platform-ref-aws}
status:
  atProvider: {releaseDescription: Install complete, revision: 1, state: deployed}
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'connect failed: failed to extract kubeconfig: cannot get credentials
      secret: Secret "505ee2e5-19e3-4e3f-b253-9b2e7e30874a-ekscluster" not found', reason: ReconcileError, status: 'False',
    type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: Deleting, status: 'False', type: Ready}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: helm.crossplane.io/v1beta1, kind: ProviderConfig, name: platform-ref-aws, uid: f30ae112-2615-5ac0-9d22-32d0e8600155}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: Blocking deletion while usages still exist
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: platform-ref-aws.254295e9eb8d14d0, namespace: default, uid: d889315e-6329-5074-9d0e-7f1bf78e421b}
reason: UsageAccounting
type: Warning
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, name: platform-ref-aws-xj2qm-z7bz5, uid: 802d4d75-c243-5d76-914a-a93681eb0fed}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'failed to extract kubeconfig: cannot get credentials secret: Secret "505ee2e5-19e3-4e3f-b253-9b2e7e30874a-ekscluster"
  not found'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: platform-ref-aws-xj2qm-z7bz5.dddfaa89cf88d74d, namespace: default,
  uid: 0a3651e1-ac5e-507f-97b5-f11a3220065f}
reason: CannotConnectToProvider
type: Warning
