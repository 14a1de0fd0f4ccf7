kinds:
- {name: Namespace, resource: namespaces, version: v1}
- {name: ServiceAccount, namespaced: true, resource: serviceaccounts, version: v1}
- {name: Secret, namespaced: true, resource: secrets, version: v1}
- {group: apiextensions.k8s.io, name: CustomResourceDefinition, resource: customresourcedefinitions, version: v1}
- {group: kubernetes.m.crossplane.io, name: Object, namespaced: true, resource: objects, role: managed, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ClusterProviderConfig, resource: clusterproviderconfigs, role: config, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfig, namespaced: true, resource: providerconfigs, role: config, version: v1alpha1}
- {group: kubernetes.m.crossplane.io, name: ProviderConfigUsage, namespaced: true, resource: providerconfigusages, role: config-usage,
  version: v1alpha1}
listed:
- {kind: ServiceAccount, namespace: connect-failing}
- {kind: Secret, namespace: connect-failing}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfigUsage}
- {group: kubernetes.m.crossplane.io, kind: ClusterProviderConfig}
- {group: kubernetes.m.crossplane.io, kind: ProviderConfig}
- {group: kubernetes.m.crossplane.io, kind: Object}
now: '2026-12-25T20:41:37.416339227Z'
objects:
- apiVersion: v1
  kind: Namespace
  metadata: {creationTimestamp: '2026-12-25T20:41:26Z', name: connect-failing, uid: b32e9874-3613-44d9-b41d-2c64a39435d7}
  spec:
    finalizers: [kubernetes]
  status: {phase: Active}
- apiVersion: v1
  kind: ServiceAccount
  metadata: {creationTimestamp: '2026-12-25T20:41:26Z', name: default, namespace: connect-failing, uid: 89fed8f4-a1e5-42ce-a952-35f01cf9fb62}
- apiVersion: v1
  kind: Secret
  metadata: {creationTimestamp: '2026-12-25T20:41:27Z', name: kubeconfig, namespace: connect-failing, uid: 1c5cf44f-0e93-4406-bcf1-8a91ef260e14}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: '2026-12-25T20:41:28Z'
    generation: 1
    labels: {crossplane.io/provider-config: connect-failing, crossplane.io/provider-config-kind: ClusterProviderConfig}
    name: db20e769-70ae-426c-98d7-dddd4fff4e0a
    namespace: connect-failing
    ownerReferences:
    - {apiVersion: kubernetes.m.crossplane.io/v1alpha1, blockOwnerDeletion: true, controller: true, kind: Object, name: r,
      uid: db20e769-70ae-426c-98d7-dddd4fff4e0a}
    uid: f8aab00d-eff2-4585-8628-13fa7ee70861
  providerConfigRef: {kind: ClusterProviderConfig, name: connect-failing}
  resourceRef: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, name: r}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: '2026-12-25T20:41:27Z'
    finalizers: [in-use.crossplane.io]
    generation: 1
    name: connect-failing
    uid: 6aa493a5-634c-4dbe-bd36-109051ea1fc8
  spec:
    credentials:
      secretRef: {key: kubeconfig, name: kubeconfig, namespace: connect-failing}
      source: Secret
  status: {users: 1}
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
  status: {users: 7}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations: {crossplane.io/external-create-pending: '2026-12-25T20:41:29Z', crossplane.io/external-create-succeeded: '2026-12-25T20:41:29Z',
      crossplane.io/external-name: r, poke: xwmmwc8rh}
    creationTimestamp: '2026-12-25T20:41:28Z'
    deletionTimestamp: '2026-12-25T20:41:36Z'
    finalizers: [finalizer.managedresource.crossplane.io]
    generation: 3
    name: r
    namespace: connect-failing
    uid: db20e769-70ae-426c-98d7-dddd4fff4e0a
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          labels: {made-by: object}
          name: connect-failing
          namespace: default
    managementPolicies: ['*']
    providerConfigRef: {kind: ClusterProviderConfig, name: connect-failing}
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data: {a: b}
        kind: ConfigMap
        metadata:
          creationTimestamp: '2026-12-25T20:41:29Z'
          labels: {made-by: object}
          name: connect-failing
          namespace: default
          uid: bf13d9d5-bc13-4474-aa90-0d7d7f079d5f
    conditions:
    - {lastTransitionTime: '2026-12-25T20:41:33Z', reason: Available, status: 'True', type: Ready}
    - {lastTransitionTime: '2026-12-25T20:41:36Z', message: 'connect failed: cannot build kube client for provider config:
        cannot get REST config for provider: failed to load kubeconfig: couldn''t get version/kind; json parse error: json:
        cannot unmarshal string into Go value of type struct { APIVersion string "json:\"apiVersion,omitempty\""; Kind string
        "json:\"kind,omitempty\"" }', observedGeneration: 3, reason: ReconcileError, status: 'False', type: Synced}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {creationTimestamp: '2026-12-25T20:41:21Z', generation: 1, name: objects.kubernetes.m.crossplane.io, uid: b448cec3-82e0-4ac0-bdcd-c5f06c7b5911}
