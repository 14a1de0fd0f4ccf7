kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: Object, namespaced: true, resource: objects, role: managed, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha1}
listed:
- {kind: Secret, namespace: credentials-gone}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfigUsage}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfig}
- {group: kubernetes.m.crossplane.io, kind: ClusterProviderConfig}
- {group: kubernetes.m.crossplane.io, kind: Object}
now: '2026-12-25T20:41:45.105973999Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:26Z', deletionTimestamp: '2026-12-25T20:41:35Z', name: credentials-gone,
    uid: 1dc0e9e4-4d18-4fa2-9bc4-60864421ba8b}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:43Z', message: 'Some resources are remaining: objects.kubernetes.m.crossplane.io
        has 1 resource instances', reason: SomeResourcesRemain, status: 'True', type: NamespaceContentRemaining}
    - {lastTransitionTime: '2026-12-25T20:41:43Z', message: 'Some content in the namespace has finalizers remaining: finalizer.managedresource.crossplane.io
        in 1 resource instances', reason: SomeFinalizersRemain, status: 'True', type: NamespaceFinalizersRemaining}
    phase: Terminating
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T20:41:27Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: credentials-gone
    uid: 09c99b96-c0f4-4ad5-ae3a-1e5bcf176108
  spec:
    credentials:
      secretRef: {key: kubeconfig, name: kubeconfig, namespace: credentials-gone}
      source: Secret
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
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:29Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:30Z',
      crossplane.io/external-name: r}
    creationTimestamp: '2026-12-25T20:41:28Z'
    deletionTimestamp: '2026-12-25T20:41:42Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 3
    name: r
    namespace: credentials-gone
    uid: c8cd4a7b-d4c4-4aec-8275-8eb4ed546df9
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          labels: {made-by: object}
          name: credentials-gone
          namespace: default
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: credentials-gone}
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          creationTimestamp: '2026-12-25T20:41:29Z'
          labels: {made-by: object}
          name: credentials-gone
          namespace: default
          uid: 499cfc1d-8d8d-473b-a287-159ff01fab8e
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:32Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:42Z', message: 'connect failed: cannot track ProviderConfig usage: cannot apply
        ProviderConfigUsage: cannot create object: providerconfigusages.kubernetes.m.crossplane.io "c8cd4a7b-d4c4-4aec-8275-8eb4ed546df9"
        is forbidden: unable to create new content in namespace credentials-gone because it is being terminated', observedGeneration: 3,
      reason: ReconcileError, status: 'False', type: Synced}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:21Z', generation: 1, name: objects.kubernetes.m.crossplane.io, uid: b448cec3-82e0-4ac0-bdcd-c5f06c7b5911}
