apiVersion: sys.vault.m.crossplane.io/v1alpha1
kind: Token
metadata:
  name: token
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: sys/v1alpha1/token
  labels:
    testing.upbound.io/example-name: token
spec:
  forProvider:
    displayName: t-${Rand.RFC1123Subdomain}
    policies: [reader]
    ttl: 24h
  writeConnectionSecretToRef:
    name: token-out
