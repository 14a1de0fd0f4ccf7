apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: credentials-swept
family: Namespaces that do not finish terminating
symptom: The credentials Secret is swept before the resource that needs it
description: >-
  The usage finalizer protects the usage, but nothing protects a credentials Secret inside the
  namespace.
reports:
- crossplane/crossplane#7801
scales: true

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns
- say: deletes the Secret now, as the namespace controller does if it takes Secrets first
  delete: objects.get('Secret', run + '/credentials')

signature:
- wait: >-
    ns.is('NamespaceFinalizersRemaining') && resource.deleting() &&
    resources.all(r, r.failsWith('cannot get credentials secret') && r.failsWith('not found'))
  for: the namespace to stick on the missing Secret
  lasting: sweep
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
  found: the namespace stays Terminating, and the resource says ${resource.condition('Synced')}
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud

remedy:
- say: points the config at a Secret in another namespace
  patch: config
  with: {spec: {credentials: {secretRef: {namespace: "${Run}-vault"}}}}
- wait: ns.gone()
  found: after the remedy the namespace is gone
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: v1
kind: Secret
metadata:
  annotations: {repro.crossplane.io/not-secret: "true"}
  name: credentials
  namespace: ${Run}
stringData:
  credentials: '{"token": "not-a-real-token"}'
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: ${Run}
spec:
  usageFinalizer: true
  credentials:
    source: Secret
    secretRef: {namespace: "${Run}", name: credentials}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "${Run}"}
---
# For the remedy.
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}-vault
---
apiVersion: v1
kind: Secret
metadata:
  annotations: {repro.crossplane.io/not-secret: "true"}
  name: credentials
  namespace: ${Run}-vault
stringData:
  credentials: '{"token": "not-a-real-token"}'
