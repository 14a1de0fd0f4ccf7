apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-repro
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: |
      Makes Crossplane's worst bugs appear on demand, with no cloud account: stuck
      namespaces, misleading conditions, leaks and duplicates.
    meta.crossplane.io/readme: |
      A real upjet provider whose cloud is a few ConfigMaps and Secrets in its own
      namespace. Fields of its ProviderConfig inject delays, errors and crashes, and
      switch between upstream's behaviour and proposed fixes. Use it to test a fix,
      an alert or a runbook. Do not install it in a cluster that you cannot disturb.
spec:
  crossplane:
    version: ">=v2.0.0-0"
  capabilities:
  - safe-start
