# For Vault in development mode. The token is made up.
apiVersion: v1
kind: Secret
metadata:
  name: vault-creds
  namespace: crossplane-system
stringData:
  credentials: '{"token": "dev-root-token"}'
---
apiVersion: vault.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  address: http://127.0.0.1:8200
  skip_child_token: true
  credentials:
    source: Secret
    secretRef:
      name: vault-creds
      namespace: crossplane-system
      key: credentials
