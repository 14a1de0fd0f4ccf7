apiVersion: identity.vault.m.crossplane.io/v1alpha1
kind: OIDCScope
metadata:
  name: scope
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: identity/v1alpha1/oidcscope
    uptest.upbound.io/update-parameter: '{"description":"two"}'
  labels:
    testing.upbound.io/example-name: scope
spec:
  forProvider:
    name: scope-${Rand.RFC1123Subdomain}
    description: one
