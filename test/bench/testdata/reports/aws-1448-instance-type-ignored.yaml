# https://github.com/crossplane-contrib/provider-aws/issues/1448
# Give a running Instance another instanceType. The machine keeps the old one, and the resource still says Synced.
# Flags: --only edits
# Found as: edit-ignored.*spec\.forProvider\.instanceType\b
apiVersion: ec2.aws.crossplane.io/v1alpha1
kind: Instance
metadata: {name: my-userserver}
spec:
  providerConfigRef: {name: example}
  forProvider: {region: us-east-1, imageId: ami-0dc2d3e4c0f9ebd18, instanceType: t2.medium}
