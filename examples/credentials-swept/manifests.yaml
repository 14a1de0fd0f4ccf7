# The usage finalizer protects the usage, but nothing protects a credentials Secret inside the
# namespace.
#
# Play it with `repro run credentials-swept`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/credentials-swept/manifests.yaml
#   kubectl -n credentials-swept wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n credentials-swept delete namespace/credentials-swept secret/credentials --wait=false
#
# See it:
#   kubectl wait namespace/credentials-swept --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n credentials-swept wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n credentials-swept get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/credentials-swept --type=merge -p '{"spec":{"credentials":{"secretRef":{"namespace":"credentials-swept-vault"}}}}'
#   kubectl wait namespace/credentials-swept --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: credentials-swept
---
apiVersion: v1
kind: Secret
metadata:
  annotations: {repro.crossplane.io/not-secret: "true"}
  name: credentials
  namespace: credentials-swept
stringData:
  credentials: '{"token": "not-a-real-token"}'
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: credentials-swept
spec:
  usageFinalizer: true
  credentials:
    source: Secret
    secretRef: {namespace: "credentials-swept", name: credentials}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: credentials-swept
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "credentials-swept"}
---
# For the remedy.
apiVersion: v1
kind: Namespace
metadata:
  name: credentials-swept-vault
---
apiVersion: v1
kind: Secret
metadata:
  annotations: {repro.crossplane.io/not-secret: "true"}
  name: credentials
  namespace: credentials-swept-vault
stringData:
  credentials: '{"token": "not-a-real-token"}'
