# crossplane-contrib/provider-sql#240
# Steps: grant CONNECT on a database to the role that owns it.
# Right result: the Grant becomes Ready. (Bug: Observe wants an exact ACL, so Create runs for ever.)
# Flags: --only lifecycle
# Found as: storm
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata: {name: svcuser, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {privileges: {login: true}}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Database
metadata: {name: svcdb, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {ownerRef: {name: svcuser}}
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata: {name: svc-connect, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {roleRef: {name: svcuser}, databaseRef: {name: svcdb}, privileges: [CONNECT], revokePublicOnDb: true}
