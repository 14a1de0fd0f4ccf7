apiVersion: sys.vault.m.crossplane.io/v1beta1
kind: KVSecret
metadata:
  name: settings
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: sys/v1beta1/kvsecret
  labels:
    testing.upbound.io/example-name: settings
spec:
  forProvider:
    name: settings
    mountSelector:
      matchLabels:
        testing.upbound.io/example-name: settings-store
    customMetadata:
      maxVersions: 5
    dataJsonSecretRef:
      name: settings
      key: json
---
apiVersion: sys.vault.m.crossplane.io/v1alpha1
kind: Mount
metadata:
  name: settings-store
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: sys/v1beta1/kvsecret
  labels:
    testing.upbound.io/example-name: settings-store
spec:
  forProvider:
    path: settings-${Rand.RFC1123Subdomain}
    type: kv
    options:
      version: "2"
---
apiVersion: v1
kind: Secret
metadata:
  name: settings
  namespace: crossplane-system
stringData:
  json: '{"password":"made-up-for-a-test"}'
