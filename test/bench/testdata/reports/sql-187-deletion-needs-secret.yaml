# https://github.com/crossplane-contrib/provider-sql/issues/187
# If its password Secret goes first, a deleted Role stays, both in the cluster and in PostgreSQL.
# Flags: --only secrets
# Found as: (?s)secrets-.*[dD]elet.*cannot get password secret
{apiVersion: v1, kind: Secret, metadata: {name: database, namespace: default}, stringData: {password: made-up-password}}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata: {name: app, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider:
    privileges: {login: true}
    passwordSecretRef: {name: database, key: password}
