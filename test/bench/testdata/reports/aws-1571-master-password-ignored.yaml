# https://github.com/crossplane-contrib/provider-aws/issues/1571
# The password that masterPasswordSecretRef names is never sent to a database that exists already.
# Flags: --only secrets
# Found as: (?s)secret-ignored.*(masterPasswordSecretRef|mysql-master)
{apiVersion: v1, kind: Secret, metadata: {name: mysql-master, namespace: default}, stringData: {password: made-up-password}}
---
apiVersion: database.aws.crossplane.io/v1beta1
kind: RDSInstance
metadata: {name: crossplane-poc-mysql-1}
spec:
  providerConfigRef: {name: example}
  forProvider:
    region: eu-west-1
    dbInstanceClass: db.t4g.small
    engine: mysql
    allocatedStorage: 20
    masterUsername: admin
    masterPasswordSecretRef: {name: mysql-master, namespace: default, key: password}
    skipFinalSnapshotBeforeDeletion: true
