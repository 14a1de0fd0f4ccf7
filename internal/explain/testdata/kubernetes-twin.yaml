kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: kubernetes.m.crossplane.io, name: Object, namespaced: true, resource: objects, role: managed, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha1}
listed:
- {kind: Secret, namespace: twin}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfig}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfigUsage}
- {group: kubernetes.m.crossplane.io, kind: ClusterProviderConfig}
- {group: kubernetes.m.crossplane.io, kind: Object}
now: '2026-12-25T20:41:49.176036514Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:26Z', deletionTimestamp: '2026-12-25T20:41:36Z', name: twin, uid: f5879a37-3f7d-4168-8d71-5686ac257fd1}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:46Z', message: 'Some resources are remaining: objects.kubernetes.m.crossplane.io
        has 1 resource instances', reason: SomeResourcesRemain, status: 'True', type: NamespaceContentRemaining}
    - {lastTransitionTime: '2026-12-25T20:41:46Z', message: 'Some content in the namespace has finalizers remaining: finalizer.managedresource.crossplane.io
        in 1 resource instances', reason: SomeFinalizersRemain, status: 'True', type: NamespaceFinalizersRemaining}
    phase: Terminating
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: '2026-12-25T20:41:31Z'
    generation: 1
    labels: {crossplane.io/provider-config: default, crossplane.io/provider-config-kind: ClusterProviderConfig}
    name: a30be02c-884b-43c4-9273-d610b0bf024f
    namespace: default
    ownerReferences:
    - {apiVersion: kubernetes.m.crossplane.io/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Object, name: twin,
      uid: a30be02c-884b-43c4-9273-d610b0bf024f}
    uid: 1d97c036-ee1c-49b3-9478-46c99c7d2cda
  providerConfigRef: {kind: ClusterProviderConfig, name: default}
  resourceRef: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, name: twin}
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
    annotations: {crossplane.io/external-name: twin}
    creationTimestamp: '2026-12-25T20:41:30Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 2
    name: twin
    namespace: default
    uid: a30be02c-884b-43c4-9273-d610b0bf024f
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          labels: {made-by: object}
          name: twin
          namespace: default
    managementPolicies: [Observe]
    providerConfigRef: {kind: ClusterProviderConfig, name: default}
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          creationTimestamp: '2026-12-25T20:41:28Z'
          labels: {made-by: object}
          name: twin
          namespace: default
          uid: b7694a3c-45a3-4498-b369-b3859dd12b9f
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:32Z', observedGeneration: 2, reason: ReconcileSuccess, status: 'True', type: Synced}
    - {lastTransitionTime: '2026-12-25T20:41:33Z', reason: Available, status: 'True', type: Ready}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:27Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:28Z',
      crossplane.io/external-name: r}
    creationTimestamp: '2026-12-25T20:41:26Z'
    deletionTimestamp: '2026-12-25T20:41:45Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 3
    name: r
    namespace: twin
    uid: f8b0cfb3-11ab-454b-b7de-4a9e4080c922
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          labels: {made-by: object}
          name: twin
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
          creationTimestamp: '2026-12-25T20:41:28Z'
          labels: {made-by: object}
          name: twin
          namespace: default
          uid: b7694a3c-45a3-4498-b369-b3859dd12b9f
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:30Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:45Z', message: 'connect failed: cannot track ProviderConfig usage: cannot apply
        ProviderConfigUsage: cannot create object: providerconfigusages.kubernetes.m.crossplane.io "f8b0cfb3-11ab-454b-b7de-4a9e4080c922"
        is forbidden: unable to create new content in namespace twin because it is being terminated', observedGeneration: 3,
      reason: ReconcileError, status: 'False', type: Synced}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:21Z', generation: 1, name: objects.kubernetes.m.crossplane.io, uid: b448cec3-82e0-4ac0-bdcd-c5f06c7b5911}
- apiVersion: v1
  kind: Secret
  metadata: {creationTimestamp: '2026-12-25T20:41:23Z', name: kubeconfig, namespace: crossplane-system, uid: 1a459a33-b57d-4940-9253-0322972388ec}
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:23Z', name: crossplane-system, uid: a8867512-95ef-41b0-b026-9f83a89f6a92}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
