# crossplane/crossplane#6362. A made-up dump in the shape of that report.
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: function-go-templating, uid: ff73db7e-799f-510d-8f53-bb8aab33c936}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.9.2
  packagePullPolicy: IfNotPresent
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: ActivePackageRevision, status: 'True', type: Installed}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  currentIdentifier: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.9.2
  currentRevision: function-go-templating-71d4c1150280
  resolvedPackage: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.9.2
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  finalizers: [revision.pkg.crossplane.io]
  generation: 1
  labels: {pkg.crossplane.io/package: function-go-templating}
  name: function-go-templating-71d4c1150280
  ownerReferences:
  - {apiVersion: pkg.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Function, name: function-go-templating, uid: ff73db7e-799f-510d-8f53-bb8aab33c936}
  uid: 4dbd166c-fedb-56bb-aa20-c61d7dadb3ee
spec:
  desiredState: Active
  image: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.9.2
  revision: 1
  runtimeConfigRef: {name: default}
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: HealthyPackageRevision, status: 'True', type: Healthy}
  endpoint: dns:///function-go-templating.crossplane-system:9443
  objectRefs: []
  resolvedImage: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.9.2
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: xconfs.platform.example.org, uid: e516c193-0dd4-5530-af80-c9ffad523848}
spec:
  claimNames: {kind: Conf, plural: confs}
  group: platform.example.org
  names: {kind: XConf, plural: xconfs}
  versions:
  - name: v1alpha1
    referenceable: true
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              region: {type: string}
            type: object
        type: object
    served: true
status:
  conditions:
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: WatchingCompositeResource, status: 'True', type: Established}
  - {lastTransitionTime: '2026-12-29T08:00:00Z', reason: WatchingCompositeResourceClaim, status: 'True', type: Offered}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {creationTimestamp: '2026-12-29T08:00:00Z', generation: 1, name: xconfs, uid: 0936a427-edd3-546b-9127-9e977e51fd27}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XConf}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline: {template: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n  namespace: team-a\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ cm\ndata: {a: b}\n"}
      kind: GoTemplate
      source: Inline
    step: render
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  creationTimestamp: '2026-12-29T08:00:00Z'
  generation: 1
  labels: {crossplane.io/composition-name: xconfs}
  name: xconfs-e68bba4
  ownerReferences:
  - {apiVersion: apiextensions.crossplane.io/v1, blockOwnerDeletion: true, controller: true, kind: Composition, name: xconfs, uid: 0936a427-edd3-546b-9127-9e977e51fd27}
  uid: 3afdd2bd-85c8-5306-8c66-47ac74fd9812
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XConf}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline: {template: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n  namespace: team-a\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name:\
          \ cm\ndata: {a: b}\n"}
      kind: GoTemplate
      source: Inline
    step: render
  revision: 1
---
apiVersion: platform.example.org/v1alpha1
kind: XConf
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [composite.apiextensions.crossplane.io]
  generation: 1
  labels: {crossplane.io/claim-name: app, crossplane.io/claim-namespace: team-a, crossplane.io/composite: app-a172c}
  name: app-a172c
  uid: 91fb5203-7a79-5089-bf27-6d76133db7b5
spec:
  claimRef: {apiVersion: platform.example.org/v1alpha1, kind: Conf, name: app, namespace: team-a}
  compositionRef: {name: xconfs}
  compositionRevisionRef: {name: xconfs-e68bba4}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRefs: []
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: 'cannot compose resources: cannot update composite resource spec.resourceRefs: failed to create typed patch
      object (/app-a172c; platform.example.org/v1alpha1, Kind=XConf): .spec.resourceRefs[0].namespace: field not declared in schema', reason: ReconcileError, status: 'False',
    type: Synced}
---
apiVersion: platform.example.org/v1alpha1
kind: Conf
metadata:
  creationTimestamp: '2026-12-30T09:00:00Z'
  finalizers: [finalizer.apiextensions.crossplane.io]
  generation: 1
  name: app
  namespace: team-a
  uid: ceaf81a0-be2a-5767-a1d1-1016408bc83c
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: xconfs}
  compositionRevisionRef: {name: xconfs-e68bba4}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRef: {apiVersion: platform.example.org/v1alpha1, kind: XConf, name: app-a172c}
status:
  conditions:
  - {lastTransitionTime: '2026-12-30T09:01:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-30T09:01:00Z', message: Claim is waiting for composite resource to become Ready, reason: Waiting, status: 'False', type: Ready}
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: platform.example.org/v1alpha1, kind: XConf, name: app-a172c, uid: 91fb5203-7a79-5089-bf27-6d76133db7b5}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'Successfully selected composition: xconfs'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: app-a172c.2423c25c1beae564, namespace: default, uid: 59f72b45-bd82-525e-8f97-56b05da82bd1}
reason: SelectComposition
type: Normal
---
apiVersion: v1
count: 38
firstTimestamp: '2026-12-30T09:01:00Z'
involvedObject: {apiVersion: platform.example.org/v1alpha1, kind: XConf, name: app-a172c, uid: 91fb5203-7a79-5089-bf27-6d76133db7b5}
kind: Event
lastTimestamp: '2026-12-30T09:40:00Z'
message: 'cannot compose resources: cannot update composite resource spec.resourceRefs: failed to create typed patch object (/app-a172c; platform.example.org/v1alpha1,
  Kind=XConf): .spec.resourceRefs[0].namespace: field not declared in schema'
metadata: {creationTimestamp: '2026-12-30T09:01:00Z', name: app-a172c.df0bd5b03b6e729a, namespace: default, uid: c9e1cf48-e903-58ea-9d94-ee6b2d48f009}
reason: ComposeResources
type: Warning
