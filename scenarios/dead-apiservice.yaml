apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: dead-apiservice
family: Namespaces that do not finish terminating
symptom: An APIService with no endpoints holds every namespace
description: >-
  An APIService with no endpoints fails discovery. Until it is removed, no namespace in the
  cluster can finish terminating.
scales: true
needs:
  wholeCluster: it stalls the deletion of every namespace

provoke:
- wait: resources.all(r, r.healthy()) && !external.gone()
  for: the resource to be Ready and Synced
- wait: objects.ofKind('APIService').all(s, s.condition('Available').contains('=False'))
  for: the APIService to be unavailable
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns

signature:
# A sweep that fails is retried within milliseconds at first, so this waits twice.
- wait: &stuck >-
    ns.is('NamespaceDeletionDiscoveryFailure') && ns.condition('NamespaceDeletionDiscoveryFailure').contains(run) &&
    resources.size() == 0 && externals.size() == 0
  for: discovery to fail
  lasting: 3s
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
- expect: *stuck
  lasting: sweep
  found: the namespace says ${ns.condition('NamespaceDeletionDiscoveryFailure')}
- found: no managed resource is left to blame

remedy:
- say: deletes the APIService
  delete: objects.ofKind('APIService')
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
  track: Fixed # So that the APIService is the only cause.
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
apiVersion: v1
kind: Service
metadata:
  name: nobody
  namespace: ${Run}
spec:
  ports: [{port: 443}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1.${Run}.example.org
spec:
  group: ${Run}.example.org
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  service: {namespace: "${Run}", name: nobody}
