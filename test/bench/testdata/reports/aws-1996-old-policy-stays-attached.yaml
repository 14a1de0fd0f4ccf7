# crossplane-contrib/provider-aws#1996
# Steps: attach a policy, then change policyArn to another policy.
# Right result: the old policy is detached, or the edit is refused. (Bug: both stay attached.)
# Flags: --only edits
# Found as: (edit-ignored|leak).*policyArn
apiVersion: iam.aws.crossplane.io/v1beta1
kind: Role
metadata: {name: app-role}
spec:
  forProvider:
    assumeRolePolicyDocument: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}'
  providerConfigRef: {name: example}
---
apiVersion: iam.aws.crossplane.io/v1beta1
kind: Policy
metadata: {name: app-policy}
spec:
  forProvider:
    name: app-policy-${Rand.RFC1123Subdomain}
    document: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}'
  providerConfigRef: {name: example}
---
apiVersion: iam.aws.crossplane.io/v1beta1
kind: RolePolicyAttachment
metadata: {name: app-attachment}
spec:
  forProvider:
    roleNameRef: {name: app-role}
    policyArnRef: {name: app-policy}
  providerConfigRef: {name: example}
