# crossplane-contrib/provider-sql#242
# Steps: create a Role with a connection Secret, then change endpoint in the config's Secret. (Filed for MySQL; the maintainer says PostgreSQL too.)
# Right result: the connection Secret gets the new endpoint. (Bug: it is published only with a new password.)
# Flags: --only secrets
# Found as: secret-ignored.*endpoint
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata: {name: appuser, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {privileges: {login: true}}
  writeConnectionSecretToRef: {name: appuser-conn}
