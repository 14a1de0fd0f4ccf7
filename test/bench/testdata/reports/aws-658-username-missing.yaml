# https://github.com/crossplane-contrib/provider-aws/issues/658
# Now and then the connection Secret of a Ready RDSInstance has the endpoint and the port, but no username.
# Flags: --only api-errors
# Found as: (?s)api-errors-.*([sS]ecret.*\busername\b|\busername\b.*[sS]ecret)
apiVersion: database.aws.crossplane.io/v1beta1
kind: RDSInstance
metadata: {name: app-db}
spec:
  providerConfigRef: {name: example}
  forProvider:
    region: us-east-1
    dbInstanceClass: db.t3.small
    engine: mysql
    allocatedStorage: 20
    masterUsername: admin
    skipFinalSnapshotBeforeDeletion: true
  writeConnectionSecretToRef: {name: app-db-credentials, namespace: default}
