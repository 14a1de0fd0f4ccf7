# crossplane-contrib/provider-sql#465
# Steps: with a table orders in template1, grant SELECT and INSERT, then remove INSERT.
# Right result: INSERT is revoked and the Grant is Ready. (Bug: it stays, and Create runs for ever.)
# Flags: --only edits
# Found as: (edit-ignored|storm).*[pP]rivileges
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata: {name: writer, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {privileges: {login: true}}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Database
metadata: {name: shop, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata: {name: writer-orders, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {roleRef: {name: writer}, databaseRef: {name: shop}, schema: public, tables: [orders], privileges: [SELECT, INSERT]}
