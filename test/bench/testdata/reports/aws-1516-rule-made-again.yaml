# https://github.com/crossplane-contrib/provider-aws/issues/1516
# A SecurityGroupRule on a managed SecurityGroup keeps vanishing from the cloud, and is created anew each time.
# Flags: --only settles
# Found as: (?is)(storm|renamed|second-create).*SecurityGroupRule
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: my-vpc}
spec:
  providerConfigRef: {name: example}
  forProvider: {region: eu-central-1, cidrBlock: 10.0.0.0/16, enableDnsSupport: true, enableDnsHostNames: true, instanceTenancy: default}
---
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: SecurityGroup
metadata: {name: my-sg}
spec:
  providerConfigRef: {name: example}
  forProvider:
    region: eu-central-1
    groupName: my-sg
    vpcIdRef: {name: my-vpc}
    description: my description
    tags: [{key: team, value: a}] # Moto refuses a group with none.
---
apiVersion: ec2.aws.crossplane.io/v1alpha1
kind: SecurityGroupRule
metadata: {name: my-sgr-1}
spec:
  providerConfigRef: {name: example}
  forProvider:
    region: eu-central-1
    protocol: "-1"
    fromPort: -1
    toPort: -1
    type: ingress
    securityGroupIdRef: {name: my-sg}
    sourceSecurityGroupIdRef: {name: my-sg}
