# https://github.com/crossplane-contrib/provider-aws/issues/732
# A SecurityGroup made with no vpcId is given one later. It stays in the default VPC, and still says Synced.
# Flags: --only edits
# Found as: edit-ignored.*spec\.forProvider\.vpcId\b
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: SecurityGroup
metadata: {name: db-access}
spec:
  providerConfigRef: {name: example}
  forProvider:
    region: us-east-1
    groupName: db-access-${Rand.RFC1123Subdomain}
    description: Access to the database
    tags: [{key: team, value: a}] # Moto refuses a group with none.
