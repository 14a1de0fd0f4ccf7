# crossplane-contrib/provider-http#168 and #152
# Versions: v1.0.14, the namespaced Request; fixed by PR #187, after that release.
# For 5 s the server answers 503 with a JSON body. From then on the provider reads /things/null, which gives 404.
# Right: cloud-errors fails for a refused PUT or GET: the ID is lost.
# Flags: --only cloud-errors
# Found as: duplicate.after-create.*refused the first (PUT|GET)
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  name: user
  namespace: default
  annotations: {uptest.upbound.io/update-parameter: '{"payload":{"body":"{\"name\":\"${Rand.RFC1123Subdomain}\"}"}}'}
spec:
  providerConfigRef: {kind: ProviderConfig, name: http-conf-namespaced}
  forProvider:
    payload: {baseUrl: "http://127.0.0.1:9000/things", body: '{"name":"${Rand.RFC1123Subdomain}"}'}
    mappings:
    - {action: CREATE, body: "{name: .payload.body.name}", url: .payload.baseUrl}
    - {action: OBSERVE, url: '.payload.baseUrl + "/" + (.response.body.id|tostring)'}
    - {action: UPDATE, body: "{name: .payload.body.name}", url: '.payload.baseUrl + "/" + (.response.body.id|tostring)'}
    - {action: REMOVE, url: '.payload.baseUrl + "/" + (.response.body.id|tostring)'}
