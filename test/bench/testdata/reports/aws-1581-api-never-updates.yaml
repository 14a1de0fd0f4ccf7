# crossplane-contrib/provider-aws#1581
# Steps: create the API, then set disableExecuteAPIEndpoint to true.
# Right result: the change reaches AWS. (Bug: isUpToDate is alwaysUpToDate.)
# Flags: --only edits
# Found as: edit-ignored.*disableExecuteAPIEndpoint
apiVersion: apigatewayv2.aws.crossplane.io/v1alpha1
kind: API
metadata: {name: my-api}
spec:
  forProvider: {region: us-east-1, name: my-api, protocolType: HTTP, disableExecuteAPIEndpoint: false}
  providerConfigRef: {name: example}
