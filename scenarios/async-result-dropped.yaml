apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: async-result-dropped
family: Conditions that mislead
symptom: The callback of an async operation loses a conflict, and its result with it
description: >-
  The callback reads the resource from a cache that is behind, and writes its status once, with no
  retry. LastAsyncOperation then never shows the failure. Upjet still has the error in memory, so
  Synced shows it for one later reconcile.
reports:
- crossplane/upjet#713
needs:
  providerArgs: [--stock-wiring, --creation-grace-period=1s]

provoke:
- say: keeps the provider's cache 3 s behind, from its first status write
  intercept: {resource: resources/status, lag: 3s}
- apply: manifests

signature:
- wait: writes.exists(w, w.contains('resources/status') && w.contains('409')) && resource.healthy() && !external.gone() && !seen.exists(c, c.startsWith('LastAsyncOperation=False'))
  for: a status write to conflict, and the second create to succeed
  absent:
    if: seen.exists(c, c.startsWith('LastAsyncOperation=False'))
    because: LastAsyncOperation showed the failure
  found: a status write got 409 Conflict, and LastAsyncOperation never showed that the first create failed
- expect: seen.exists(c, c.contains('QuotaExceeded')) || events.exists(e, e.field('message').contains('QuotaExceeded'))
  for: a later reconcile to tell that a create did fail

remedy:
# No setting cures it.
- say: removes the faults from the config
  patch: config
  with: {spec: {faults: null}}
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
  faults:
    create: {delay: 1s, outcome: Fail, error: QuotaExceeded, times: 1}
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
