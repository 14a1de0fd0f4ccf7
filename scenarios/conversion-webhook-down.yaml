apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: conversion-webhook-down
family: Namespaces that do not finish terminating
symptom: A stopped provider's conversion webhook holds each namespace that has one of its objects
description: >-
  An object is stored in an older version of its kind, and the webhook that converts it has no
  server. The object can be neither listed nor deleted. The remedy turns conversion off, which is
  safe only because both versions here have the same fields. For a real provider, start its pod
  again.
reports:
- crossplane-contrib/provider-upjet-gcp#848
needs:
  wholeCluster: a kind that cannot be listed stalls the garbage collector

provoke:
- say: upgrades the kind to v2, with a conversion webhook whose provider does not run
  patch: objects.get('CustomResourceDefinition', 'queues.' + run + '.example.org')
  with:
    spec:
      versions:
      - {name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
      - {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
      conversion:
        strategy: Webhook
        webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: "${Run}", name: provider-queues}}}
- say: deletes the namespace; the namespace controller empties it in 5 s
  delete: ns

signature:
- wait: ns.is('NamespaceDeletionContentFailure') && ns.condition('NamespaceDeletionContentFailure').contains('conversion webhook')
  for: the conversion to fail
  lasting: 3s
  absent: {if: ns.gone(), because: the namespace finished terminating by itself}
  found: the namespace says ${ns.condition('NamespaceDeletionContentFailure')}

remedy:
- say: turns the conversion off
  patch: objects.get('CustomResourceDefinition', 'queues.' + run + '.example.org')
  with: {spec: {conversion: {strategy: None, webhook: null}}}
- wait: ns.gone()
  found: after the remedy the namespace is gone
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.${Run}.example.org
spec:
  group: ${Run}.example.org
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: ${Run}.example.org/v1
kind: Queue
metadata:
  name: subject
  namespace: ${Run}
