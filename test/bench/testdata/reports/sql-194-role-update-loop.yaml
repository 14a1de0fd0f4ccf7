# crossplane-contrib/provider-sql#194
# Steps: create a Role with connectionLimit, and watch the statements.
# Right result: nothing is sent at rest. (Bug: ALTER ROLE CONNECTION LIMIT at each poll.)
# Flags: --only settles
# Found as: restless
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata: {name: limited, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {connectionLimit: 10, privileges: {login: true}}
