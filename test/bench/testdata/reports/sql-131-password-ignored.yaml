# crossplane-contrib/provider-sql#131 (closed; the thread gives a workaround)
# Versions: v0.6.0 as reported, and still v0.16.0.
# Change the Secret's value: pg_authid.rolpassword stays, and the Role says Synced. It needs the absence of writeConnectionSecretToRef.
# Right: a failure: a new value in an input Secret does not arrive.
# Flags: --only secrets
# Found as: secret-ignored
{apiVersion: v1, kind: Secret, metadata: {name: own-password, namespace: default}, stringData: {password: first-made-up-value}}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata: {name: own-pw, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {passwordSecretRef: {name: own-password, key: password}, privileges: {login: true}}
