apiVersion: sys.vault.m.crossplane.io/v1alpha1
kind: Policy
metadata:
  name: policy
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: sys/v1alpha1/policy
  labels:
    testing.upbound.io/example-name: policy
spec:
  forProvider:
    name: reader-${Rand.RFC1123Subdomain}
    policy: 'path "secret/*" { capabilities = ["read"] }'
