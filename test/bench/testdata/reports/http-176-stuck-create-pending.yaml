# https://github.com/crossplane-contrib/provider-http/issues/176
# After a create that was cut short, a DisposableRequest does nothing more until a person removes an annotation.
# Flags: --only crash
# Found as: (?s)crash-(not-ready|differs).*(cannot determine creation result|external-create-pending)
apiVersion: http.m.crossplane.io/v1alpha2
kind: DisposableRequest
metadata: {name: test-apply, namespace: default}
spec:
  providerConfigRef: {kind: ProviderConfig, name: http-conf-namespaced}
  forProvider:
    url: http://127.0.0.1:9000/things
    method: POST
    headers: {Content-Type: [application/json]}
    body: '{"name":"${Rand.RFC1123Subdomain}"}'
