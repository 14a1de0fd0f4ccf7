kinds:
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {name: Namespace, resource: namespaces, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: Object, namespaced: true, resource: objects, role: managed, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha1}
listed:
- {kind: Secret, namespace: dependant}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfigUsage}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfig}
- {group: kubernetes.m.crossplane.io, kind: ClusterProviderConfig}
- {group: kubernetes.m.crossplane.io, kind: Object}
now: '2026-12-25T20:41:55.403204738Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:26Z', deletionTimestamp: '2026-12-25T20:41:38Z', name: dependant, uid: 57d92dc8-ffbd-4583-9e14-3f9bc588234c}
  spec:
    finalizers: [kubernetes]
  status:
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:52Z', message: 'Some resources are remaining: objects.kubernetes.m.crossplane.io
        has 1 resource instances', reason: SomeResourcesRemain, status: 'True', type: NamespaceContentRemaining}
    - {lastTransitionTime: '2026-12-25T20:41:52Z', message: 'Some content in the namespace has finalizers remaining: finalizer.managedresource.crossplane.io
        in 1 resource instances, kubernetes.crossplane.io/referred-by-object-a668631e-a391-4abd-b23a-4c40eb9e18e4 in 1 resource
        instances', reason: SomeFinalizersRemain, status: 'True', type: NamespaceFinalizersRemaining}
    phase: Terminating
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: '2026-12-25T20:41:31Z'
    generation: 1
    labels: {crossplane.io/provider-config: default, crossplane.io/provider-config-kind: ClusterProviderConfig}
    name: a668631e-a391-4abd-b23a-4c40eb9e18e4
    namespace: default
    ownerReferences:
    - {apiVersion: kubernetes.m.crossplane.io/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Object, name: user,
      uid: a668631e-a391-4abd-b23a-4c40eb9e18e4}
    uid: 32059a5e-320a-4362-b6b1-6a4a0576a9d3
  providerConfigRef: {kind: ClusterProviderConfig, name: default}
  resourceRef: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, name: user}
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
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:33Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:34Z',
      crossplane.io/external-name: user}
    creationTimestamp: '2026-12-25T20:41:31Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 2
    name: user
    namespace: default
    uid: a668631e-a391-4abd-b23a-4c40eb9e18e4
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          labels: {made-by: object}
          name: dependant-user
          namespace: default
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: default}
    references:
    - dependsOn: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, name: r, namespace: dependant}
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          creationTimestamp: '2026-12-25T20:41:34Z'
          labels: {made-by: object}
          name: dependant-user
          namespace: default
          uid: 770e096d-c8e1-41e6-bb27-d240371e3293
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:35Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:34Z', observedGeneration: 2, reason: ReconcileSuccess, status: 'True', type: Synced}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:27Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:28Z',
      crossplane.io/external-name: r}
    creationTimestamp: '2026-12-25T20:41:26Z'
    deletionTimestamp: '2026-12-25T20:41:45Z'
    finalizers: [finalizer.managedresource.crossplane.io, kubernetes.crossplane.io/referred-by-object-a668631e-a391-4abd-b23a-4c40eb9e18e4]
    generation: 3
    name: r
    namespace: dependant
    uid: 9a82f3d1-94d8-48a7-ad07-2c0e3b587fb8
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          labels: {made-by: object}
          name: dependant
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
          name: dependant
          namespace: default
          uid: 22ef6994-1a69-4774-ad9f-1383f6bfd922
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:31Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:46Z', message: 'connect failed: cannot track ProviderConfig usage: cannot apply
        ProviderConfigUsage: cannot create object: providerconfigusages.kubernetes.m.crossplane.io "9a82f3d1-94d8-48a7-ad07-2c0e3b587fb8"
        is forbidden: unable to create new content in namespace dependant because it is being terminated', observedGeneration: 3,
      reason: ReconcileError, status: 'False', type: Synced}
- apiVersion: v1
  kind: Secret
  metadata: {creationTimestamp: '2026-12-25T20:41:23Z', name: kubeconfig, namespace: crossplane-system, uid: 1a459a33-b57d-4940-9253-0322972388ec}
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:15Z', name: default, uid: dfa44317-d223-4b05-84cd-5e7234a3c52e}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:21Z', generation: 1, name: objects.kubernetes.m.crossplane.io, uid: b448cec3-82e0-4ac0-bdcd-c5f06c7b5911}
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:23Z', name: crossplane-system, uid: a8867512-95ef-41b0-b026-9f83a89f6a92}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
