kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: kubernetes.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: Object, namespaced: true, resource: objects, role: managed, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha1}
listed:
- {group: kubernetes.m.crossplane.io, kind: ClusterProviderConfig}
- {kind: Secret, namespace: dependant-inside}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfigUsage}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfig}
- {group: kubernetes.m.crossplane.io, kind: Object}
now: '2026-12-25T20:41:51.675933171Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:26Z', deletionTimestamp: '2026-12-25T20:41:38Z', name: dependant-inside,
    uid: c352eca8-de08-41dd-8af9-994579b30913}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:48Z', message: 'Some resources are remaining: objects.kubernetes.m.crossplane.io
        has 2 resource instances', reason: SomeResourcesRemain, status: 'True', type: NamespaceContentRemaining}
    - {lastTransitionTime: '2026-12-25T20:41:48Z', message: 'Some content in the namespace has finalizers remaining: finalizer.managedresource.crossplane.io
        in 2 resource instances, kubernetes.crossplane.io/referred-by-object-2e8dc623-db8f-4ee9-98c2-321871da6180 in 1 resource
        instances', reason: SomeFinalizersRemain, status: 'True', type: NamespaceFinalizersRemaining}
    phase: Terminating
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T20:41:26Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: default
    uid: d8c78d7a-afa5-470b-9cee-5fd41849a2c5
  spec:
    credentials:
      secretRef: {key: kubeconfig, name: kubeconfig, namespace: crossplane-system}
      source: Secret
  status: {users: 3}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:27Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:28Z',
      crossplane.io/external-name: r}
    creationTimestamp: '2026-12-25T20:41:26Z'
    deletionTimestamp: '2026-12-25T20:41:45Z'
    finalizers: [finalizer.managedresource.crossplane.io, kubernetes.crossplane.io/referred-by-object-2e8dc623-db8f-4ee9-98c2-321871da6180]
    generation: 3
    name: r
    namespace: dependant-inside
    uid: 54e1b950-d575-413e-a2c8-a7d993b0a22b
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          labels: {made-by: object}
          name: dependant-inside
          namespace: default
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: default}
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          creationTimestamp: '2026-12-25T20:41:27Z'
          labels: {made-by: object}
          name: dependant-inside
          namespace: default
          uid: bae12bbd-e17c-4305-a92a-7ffe533381b3
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:31Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:45Z', message: 'connect failed: cannot track ProviderConfig usage: cannot apply
        ProviderConfigUsage: cannot create object: providerconfigusages.kubernetes.m.crossplane.io "54e1b950-d575-413e-a2c8-a7d993b0a22b"
        is forbidden: unable to create new content in namespace dependant-inside because it is being terminated', observedGeneration: 3,
      reason: ReconcileError, status: 'False', type: Synced}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:33Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:34Z',
      crossplane.io/external-name: user}
    creationTimestamp: '2026-12-25T20:41:31Z'
    deletionTimestamp: '2026-12-25T20:41:45Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 3
    name: user
    namespace: dependant-inside
    uid: 2e8dc623-db8f-4ee9-98c2-321871da6180
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          labels: {made-by: object}
          name: dependant-inside-user
          namespace: default
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: default}
    references:
    - dependsOn: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, name: r, namespace: dependant-inside}
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          creationTimestamp: '2026-12-25T20:41:34Z'
          labels: {made-by: object}
          name: dependant-inside-user
          namespace: default
          uid: 7cc48928-79b8-4f97-9194-51eac3cbf929
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:34Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:45Z', message: 'connect failed: cannot track ProviderConfig usage: cannot apply
        ProviderConfigUsage: cannot create object: providerconfigusages.kubernetes.m.crossplane.io "2e8dc623-db8f-4ee9-98c2-321871da6180"
        is forbidden: unable to create new content in namespace dependant-inside because it is being terminated', observedGeneration: 3,
      reason: ReconcileError, status: 'False', type: Synced}
- apiVersion: v1
  kind: Secret
  metadata: {creationTimestamp: '2026-12-25T20:41:23Z', name: kubeconfig, namespace: crossplane-system, uid: 1a459a33-b57d-4940-9253-0322972388ec}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:21Z', generation: 1, name: objects.kubernetes.m.crossplane.io, uid: b448cec3-82e0-4ac0-bdcd-c5f06c7b5911}
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:23Z', name: crossplane-system, uid: a8867512-95ef-41b0-b026-9f83a89f6a92}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
