# crossplane-contrib/provider-terraform#47. A made-up dump in the shape of that report.
---
apiVersion: tf.crossplane.io/v1alpha1
kind: Workspace
metadata:
  annotations: {crossplane.io/composition-resource-name: dns, crossplane.io/external-create-pending: '2026-09-08T06:00:00Z',
    crossplane.io/external-create-succeeded: '2026-09-08T06:00:00Z', crossplane.io/external-name: dev-net-8xq4z}
  creationTimestamp: '2026-09-08T06:00:00Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-09-09T07:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 3
  labels: {crossplane.io/composite: dev-net}
  name: dev-net-8xq4z
  ownerReferences:
  - {apiVersion: platform.acme.io/v1alpha1, blockOwnerDeletion: true, controller: true, kind: XNetwork, name: dev-net, uid: 95780e76-b372-4ea1-9780-743ef04ab912}
  uid: 82f42e65-756a-40e5-8013-23deeafc9cee
spec:
  deletionPolicy: Delete
  forProvider:
    module: "variable \"vpc_id\" {}\ndata \"aws_vpc\" \"this\" {\n  id = var.vpc_id\n}\nresource \"aws_route53_zone\" \"z\"\
      \ {\n  name = \"dev.internal\"\n  vpc {\n    vpc_id = data.aws_vpc.this.id\n  }\n}\n"
    source: Inline
    vars:
    - {key: vpc_id, value: vpc-0623d0445a6ddef31}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider: {}
  conditions:
  - {lastTransitionTime: '2026-09-09T07:00:00Z', reason: Deleting, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-09-09T07:01:00Z', message: 'observe failed: cannot diff (i.e. plan) Terraform configuration:
      no matching ec2 vpc found', reason: ReconcileError, status: 'False', type: Synced}
