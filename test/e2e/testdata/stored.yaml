{apiVersion: v1, kind: Namespace, metadata: {name: stored}}
---
apiVersion: v1
kind: Secret
metadata: {name: stored-credentials, namespace: crossplane-system}
stringData: {credentials: '{"token": "t", "expiresAt": "2999-01-01T00:00:00Z"}'}
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata: {name: stored}
spec:
  track: Unfixed
  usageFinalizer: false
  credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: stored-credentials, key: credentials}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: null-resource-4242, namespace: crossplane-system, labels: {repro.crossplane.io/type: null_resource}}
data: {id: "4242", tags: '{"k":"v"}', triggers: '{"a":"b"}'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: random-id-sha-491a4023b3555bf7c7147f72dca8d39b, namespace: crossplane-system, labels: {repro.crossplane.io/type: random_id}}
data: {id: Cgs, byte_length: "2", b64_url: Cgs, b64_std: Cgs=, hex: 0a0b, dec: "2571", keepers: "{}", tags: "{}"}
---
apiVersion: v1
kind: Secret
metadata: {name: random-password-storedpassword, namespace: crossplane-system, labels: {repro.crossplane.io/type: random_password}}
stringData: {id: storedpassword, length: "4", result: aB3%, bcrypt_hash: x, upper: "true", lower: "true", numeric: "true", number: "true", special: "true",
  min_upper: "0", min_lower: "0", min_numeric: "0", min_special: "0", keepers: "{}"}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata: {name: stored, namespace: stored, annotations: {crossplane.io/external-name: "4242"}}
spec: {forProvider: {tags: {k: v}, triggers: {a: b}}, providerConfigRef: {kind: ClusterProviderConfig, name: stored}}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: ID
metadata: {name: stored, namespace: stored, annotations: {crossplane.io/external-name: "Cgs"}}
spec: {forProvider: {byteLength: 2}, providerConfigRef: {kind: ClusterProviderConfig, name: stored}}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Password
metadata: {name: stored, namespace: stored, annotations: {crossplane.io/external-name: "storedpassword"}}
spec: {forProvider: {length: 4}, providerConfigRef: {kind: ClusterProviderConfig, name: stored}}
