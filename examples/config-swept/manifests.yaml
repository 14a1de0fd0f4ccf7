# A ProviderConfig inside the namespace is deleted with it, and the resource can no longer
# connect. With any other replacement than one with track: Fixed, the 403 of stuck-namespace comes
# next.
#
# Play it with `repro run config-swept`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/config-swept/manifests.yaml
#   kubectl -n config-swept wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   usage=$(kubectl -n config-swept get providerconfigusages.repro.m.crossplane.io -o name)
#   kubectl -n config-swept delete namespace/config-swept "$usage" providerconfig.repro.m.crossplane.io/config-swept --wait=false
#
# See it:
#   kubectl wait namespace/config-swept --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n config-swept wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n config-swept get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n config-swept patch resource.null.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"providerConfigRef":{"kind":"ClusterProviderConfig"}}}'
#   kubectl wait namespace/config-swept --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: config-swept
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: config-swept
  namespace: config-swept
spec:
  track: Fixed
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: config-swept
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ProviderConfig, name: "config-swept"}
---
# For the remedy.
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: config-swept
spec:
  track: Fixed
