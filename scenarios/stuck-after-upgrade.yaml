apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: stuck-after-upgrade
family: Namespaces that do not finish terminating
symptom: A namespace that is stuck already stays stuck under the usage finalizer
description: >-
  The usage finalizer of crossplane-runtime v2.5 cannot protect a usage that is gone, so the
  upgrade frees no namespace that is stuck already.
reports:
- crossplane/crossplane-runtime#1113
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
- say: "sets usageFinalizer: true, as an upgrade to runtime v2.5 would"
  patch: config
  with: {spec: {usageFinalizer: true}}

signature:
- wait: >-
    ns.is('NamespaceFinalizersRemaining') && resource.deleting() &&
    resources.all(r, r.failsWith('cannot track ProviderConfig usage') && r.failsWith('is being terminated'))
  for: the namespace to stick on the 403
  lasting: sweep
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
  found: the namespace stays Terminating, and the resource says ${resource.condition('Synced')}
- expect: usages.size() == 0
  found: the usage is gone
- expect: externals.size() == resources.size()
  for: each resource to still have its external resource
  found: the external resource is still in the cloud

remedy:
- say: "sets track: Fixed on the config"
  patch: config
  with: {spec: {track: Fixed}}
- wait: ns.gone()
  found: after the remedy the namespace is gone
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
