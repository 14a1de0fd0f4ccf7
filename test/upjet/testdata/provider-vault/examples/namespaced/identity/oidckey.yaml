apiVersion: identity.vault.m.crossplane.io/v1alpha1
kind: OIDCKey
metadata:
  name: key
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: identity/v1alpha1/oidckey
  labels:
    testing.upbound.io/example-name: key
spec:
  forProvider:
    name: key-${Rand.RFC1123Subdomain}
    algorithm: ES256
