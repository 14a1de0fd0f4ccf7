# crossplane-contrib/provider-kubernetes#420
# Steps: create an Object with a Secret that has stringData, with server-side apply (the default).
# Right result: it is Ready and Synced. (Bug: Observe fails.)
# Flags: --only lifecycle
# Found as: ExtractInto
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: teststringdata, namespace: default}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: kubernetes-provider}
  forProvider:
    manifest:
      apiVersion: v1
      kind: Secret
      metadata: {name: "teststringdata-${Rand.RFC1123Subdomain}", namespace: default}
      stringData: {password: "DBPassword1?", username: cmuser}
