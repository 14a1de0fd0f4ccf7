# crossplane-contrib/provider-aws#1126 (closed as stale)
# Versions: v0.23.0 as reported, and still v0.58.0.
# Remove redrivePolicy: sqs get-queue-attributes still has it, and the Queue says Synced.
# Right: a finding that this edit does not arrive.
# Flags: --only edits
# Found as: edit-ignored.*removed spec.forProvider.redrivePolicy
apiVersion: sqs.aws.crossplane.io/v1beta1
kind: Queue
metadata: {name: dead}
spec: {providerConfigRef: {name: example}, forProvider: {region: us-east-1}}
---
apiVersion: sqs.aws.crossplane.io/v1beta1
kind: Queue
metadata:
  name: live
spec:
  providerConfigRef: {name: example}
  forProvider: {region: us-east-1, redrivePolicy: {deadLetterTargetArnRef: {name: dead}, maxReceiveCount: 3}}
