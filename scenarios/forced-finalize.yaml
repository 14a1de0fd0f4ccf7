apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: forced-finalize
family: Namespaces that do not finish terminating
symptom: Finalizing a namespace by force hides its resources, and leaks what they made
description: >-
  The usual workaround for a stuck namespace removes the namespace alone. The resource stays
  stored, and its external resource stays too.
scales: true

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns
# The namespace controller takes kinds in random order. This step picks the unlucky one.
- say: deletes the usage now, as the namespace controller does if it takes usages first
  delete: usages
- if: usages.size() > 0
  say: strips the usage's finalizer, which a usage from runtime v2.4 would lack
  patch: usages
  with: {metadata: {finalizers: null}}
- wait: >-
    ns.is('NamespaceFinalizersRemaining') && resource.deleting() &&
    resources.all(r, r.failsWith('is being terminated'))
  for: the namespace to stick on the 403
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
- say: empties the namespace's spec.finalizers through the finalize subresource
  finalize: ns

signature:
- wait: ns.gone()
- expect: resource.deleting()
  lasting: 3s
  absent: {because: the resource went with its namespace}
  found: the namespace is gone, yet the resource is still stored
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud

remedy:
- say: creates the namespace again
  create: {apiVersion: v1, kind: Namespace, metadata: {name: "${Run}"}}
- wait: resource.gone()
  found: after the remedy the resource is gone
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: ${Run}
spec:
  track: Unfixed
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
