# crossplane-contrib/provider-aws#976. A made-up dump in the shape of that report.
---
apiVersion: cache.aws.crossplane.io/v1alpha1
kind: CacheSubnetGroup
metadata:
  annotations: {crossplane.io/external-name: service-cachesubnet}
  creationTimestamp: '2026-09-14T11:15:00Z'
  generation: 1
  name: service-cachesubnet
  uid: 3ead91d9-15ad-4fe4-801e-9f7bd9c0d78e
spec:
  deletionPolicy: Delete
  forProvider:
    description: Server Subnet Group
    region: us-west-2
    subnetIdSelector:
      matchLabels: {networks.aws.platformref.crossplane.io/network-id: poc-cluster-network}
  managementPolicies: ['*']
  providerConfigRef: {name: provider-aws}
status:
  atProvider: {}
  conditions:
  - {lastTransitionTime: '2026-09-14T11:15:00Z', message: 'cannot resolve references: spec.forProvider.subnetIDs: no resources
      matched selector', reason: ReconcileError, status: 'False', type: Synced}
