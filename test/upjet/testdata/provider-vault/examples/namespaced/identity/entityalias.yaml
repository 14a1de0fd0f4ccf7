apiVersion: identity.vault.m.crossplane.io/v1alpha1
kind: EntityAlias
metadata:
  name: alias
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: identity/v1alpha1/entityalias
  labels:
    testing.upbound.io/example-name: alias
spec:
  forProvider:
    name: alias-${Rand.RFC1123Subdomain}
    canonicalIdSelector:
      matchLabels:
        testing.upbound.io/example-name: aliased
    mountAccessorSelector:
      matchLabels:
        testing.upbound.io/example-name: logins
---
apiVersion: identity.vault.m.crossplane.io/v1alpha1
kind: Entity
metadata:
  name: aliased
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: identity/v1alpha1/entityalias
  labels:
    testing.upbound.io/example-name: aliased
spec:
  forProvider:
    name: aliased-${Rand.RFC1123Subdomain}
---
apiVersion: sys.vault.m.crossplane.io/v1alpha1
kind: AuthBackend
metadata:
  name: logins
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: identity/v1alpha1/entityalias
  labels:
    testing.upbound.io/example-name: logins
spec:
  forProvider:
    type: userpass
    path: logins-${Rand.RFC1123Subdomain}
