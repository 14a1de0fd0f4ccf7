# For provider-sql v0.16.0, on a PostgreSQL at 127.0.0.1:5432 that trusts its user postgres.
apiVersion: v1
kind: Secret
metadata: {name: db-conn, namespace: default}
stringData: {endpoint: 127.0.0.1, port: "5432", username: postgres, password: made-up-and-unused}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata: {name: default, namespace: default}
spec:
  sslMode: disable
  credentials:
    source: PostgreSQLConnectionSecret
    connectionSecretRef: {name: db-conn}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata:
  name: reader
  namespace: default
  annotations:
    uptest.upbound.io/update-parameter: '{"connectionLimit":20}'
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {connectionLimit: 10}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Database
metadata:
  name: orders
  namespace: default
  annotations:
    uptest.upbound.io/update-parameter: '{"connectionLimit":20}'
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {connectionLimit: 10}
