apiVersion: identity.vault.m.crossplane.io/v1alpha1
kind: Group
metadata:
  name: group
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: identity/v1alpha1/group
    uptest.upbound.io/update-parameter: '{"metadata":{"team":"two"}}'
  labels:
    testing.upbound.io/example-name: group
spec:
  forProvider:
    name: group-${Rand.RFC1123Subdomain}
    type: internal
    metadata:
      team: one
