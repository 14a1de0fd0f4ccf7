# crossplane-contrib/provider-sql#440
# Steps: with a schema extensions in template1, create an Extension with that schema.
# Right result: it is installed in that schema. (Bug: schema is never used, so it lands in public.)
# Flags: --only edits
# Found as: (edit-ignored|mistaken).*schema
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Database
metadata: {name: gis, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Extension
metadata: {name: my-extension, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {extension: hstore, schema: extensions, databaseRef: {name: gis}}
