# An object is stored in an older version of its kind, and the webhook that converts it has no
# server. The object can be neither listed nor deleted. The remedy turns conversion off, which is
# safe only because both versions here have the same fields. For a real provider, start its pod
# again.
#
# Play it with `repro run conversion-webhook-down`, or with these commands.
#
# Provoke it:
#   until kubectl apply -f examples/conversion-webhook-down/manifests.yaml; do sleep 1; done
#   kubectl patch customresourcedefinition.apiextensions.k8s.io/queues.conversion-webhook-down.example.org --type=merge -p '{"spec":{"conversion":{"strategy":"Webhook","webhook":{"clientConfig":{"service":{"name":"provider-queues","namespace":"conversion-webhook-down"}},"conversionReviewVersions":["v1"]}},"versions":[{"name":"v1","schema":{"openAPIV3Schema":{"type":"object"}},"served":true,"storage":false},{"name":"v2","schema":{"openAPIV3Schema":{"type":"object"}},"served":true,"storage":true}]}}'
#   kubectl delete namespace/conversion-webhook-down --wait=false
#
# See it:
#   kubectl wait namespace/conversion-webhook-down --for=condition=NamespaceDeletionContentFailure --timeout=150s
#   ! kubectl -n conversion-webhook-down get queue.conversion-webhook-down.example.org/subject
#
# Cure it:
#   kubectl patch customresourcedefinition.apiextensions.k8s.io/queues.conversion-webhook-down.example.org --type=merge -p '{"spec":{"conversion":{"strategy":"None","webhook":null}}}'
#   kubectl wait namespace/conversion-webhook-down --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: conversion-webhook-down
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.conversion-webhook-down.example.org
spec:
  group: conversion-webhook-down.example.org
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: conversion-webhook-down.example.org/v1
kind: Queue
metadata:
  name: subject
  namespace: conversion-webhook-down
