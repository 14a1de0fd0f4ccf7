# crossplane-contrib/provider-aws#1412 (its PutBucketAcl part)
# Steps: create a Bucket, leave it alone, and count the calls.
# Right result: no change is sent at rest. (Bug: Observe calls PutBucketAcl at each poll.)
# Flags: --only settles
# Found as: restless.*(acl|Acl)
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata: {name: client-bucket}
spec:
  forProvider: {locationConstraint: us-east-1, acl: private}
  providerConfigRef: {name: example}
