apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: config-swept
family: Namespaces that do not finish terminating
symptom: A ProviderConfig is swept before the resource that needs it
description: >-
  A ProviderConfig inside the namespace is deleted with it, and the resource can no longer
  connect. With any other replacement than one with track: Fixed, the 403 of stuck-namespace comes
  next.
reports:
- crossplane/crossplane-runtime#1150
- crossplane/crossplane#4661
scales: true

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns
# The namespace controller takes kinds in random order. This step picks the unlucky one.
- say: deletes the usage now, as the namespace controller does if it takes usages first
  delete: usages
- say: deletes the config
  delete: config

signature:
- wait: >-
    ns.is('NamespaceFinalizersRemaining') && resource.deleting() &&
    resources.all(r, r.failsWith('cannot get referenced ProviderConfig') && r.failsWith('not found'))
  for: the namespace to stick on the missing config
  lasting: sweep
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
  found: the namespace stays Terminating, and the resource says ${resource.condition('Synced')}
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud

remedy:
- say: "points the resource at a ClusterProviderConfig with track: Fixed"
  patch: resources
  with: {spec: {providerConfigRef: {kind: ClusterProviderConfig}}}
- wait: ns.gone()
  found: after the remedy the namespace is gone
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: ${Run}
  namespace: ${Run}
spec:
  track: Fixed
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: ${Run}
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ProviderConfig, name: "${Run}"}
---
# For the remedy.
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: ${Run}
spec:
  track: Fixed
