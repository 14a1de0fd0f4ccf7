# crossplane-contrib/provider-sql#458
# Versions: v0.16.0 and v0.16.1; no fix known.
# Apply dp-second once dp-first is Ready: it says Ready, and pg_default_acl has no row for its schema. Applied together, both can win the race.
# Right: a failure: dp-second becomes Ready with no create.
# Flags: --only edits
# Found as: mistaken.*schema
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata: {name: dp-reader, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Database
metadata: {name: dp-db, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: DefaultPrivileges
metadata: {name: dp-first, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {objectType: table, schema: public, targetRole: postgres, privileges: [SELECT], roleRef: {name: dp-reader}, databaseRef: {name: dp-db}}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: DefaultPrivileges
metadata: {name: dp-second, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {objectType: table, schema: information_schema, targetRole: postgres, privileges: [SELECT], roleRef: {name: dp-reader}, databaseRef: {name: dp-db}}
