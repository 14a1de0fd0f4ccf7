apiVersion: identity.vault.m.crossplane.io/v1alpha1
kind: Entity
metadata:
  name: entity
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: identity/v1alpha1/entity
    uptest.upbound.io/update-parameter: '{"metadata":{"team":"two"}}'
  labels:
    testing.upbound.io/example-name: entity
spec:
  forProvider:
    name: entity-${Rand.RFC1123Subdomain}
    metadata:
      team: one
    policiesSelector:
      matchLabels:
        testing.upbound.io/example-name: entity-policy
---
apiVersion: sys.vault.m.crossplane.io/v1alpha1
kind: Policy
metadata:
  name: entity-policy
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: identity/v1alpha1/entity
  labels:
    testing.upbound.io/example-name: entity-policy
spec:
  forProvider:
    name: entity-${Rand.RFC1123Subdomain}
    policy: 'path "secret/*" { capabilities = ["read"] }'
