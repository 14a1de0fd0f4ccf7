# The composite goes at once, and leaves its managed resource behind with no owner to show the
# error.
#
# Play it with `repro run composite-stuck-namespace`, or with these commands.
# They need Crossplane core.
#
# Provoke it:
#   until kubectl apply -f examples/composite-stuck-namespace/manifests.yaml; do sleep 1; done
#   kubectl -n composite-stuck-namespace wait app.composite-stuck-namespace.example.org/subject --for=condition=Ready --timeout=150s
#   usage=$(kubectl -n composite-stuck-namespace get providerconfigusages.repro.m.crossplane.io -o name)
#   kubectl -n composite-stuck-namespace delete namespace/composite-stuck-namespace "$usage" --wait=false
#
# See it:
#   kubectl wait namespace/composite-stuck-namespace --for=condition=NamespaceFinalizersRemaining --timeout=150s
#   kubectl -n composite-stuck-namespace wait app.composite-stuck-namespace.example.org/subject --for=delete --timeout=150s
#   kubectl -n composite-stuck-namespace get --ignore-not-found -o yaml app.composite-stuck-namespace.example.org/subject
#
# Cure it:
#   kubectl patch clusterproviderconfig.repro.m.crossplane.io/composite-stuck-namespace --type=merge -p '{"spec":{"track":"Fixed"}}'
#   kubectl wait namespace/composite-stuck-namespace --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: composite-stuck-namespace
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: composite-stuck-namespace
spec:
  track: Unfixed
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: apps.composite-stuck-namespace.example.org
spec:
  group: composite-stuck-namespace.example.org
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - {name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: composite-stuck-namespace
spec:
  compositeTypeRef: {apiVersion: "composite-stuck-namespace.example.org/v1", kind: App}
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef: {name: "function-repro"}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: database
        base:
          apiVersion: null.repro.m.crossplane.io/v1alpha1
          kind: Resource
          metadata:
            name: database
            labels: {repro.crossplane.io/run: "composite-stuck-namespace"} # So that `repro clean` finds it.
          spec:
            forProvider: {tags: {version: "1"}}
            providerConfigRef: {kind: ClusterProviderConfig, name: "composite-stuck-namespace"}
---
apiVersion: composite-stuck-namespace.example.org/v1
kind: App
metadata:
  name: subject
  namespace: composite-stuck-namespace
spec: {}
