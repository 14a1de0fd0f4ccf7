apiVersion: sys.vault.m.crossplane.io/v1alpha1
kind: Mount
metadata:
  name: mount
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: sys/v1alpha1/mount
    uptest.upbound.io/update-parameter: '{"description":"two"}'
  labels:
    testing.upbound.io/example-name: mount
spec:
  forProvider:
    path: kv-${Rand.RFC1123Subdomain}
    type: kv
    description: one
