# Captured by TestExplainOnProviderKubernetes/credentials-gone, under -capture.
kinds:
- name: Secret
  namespaced: true
  resource: secrets
  version: v1
- name: Namespace
  resource: namespaces
  version: v1
- group: apiextensions.k8s.io
  name: CustomResourceDefinition
  resource: customresourcedefinitions
  version: v1
- group: kubernetes.crossplane.io
  name: Object
  resource: objects
  role: managed
  version: v1alpha2
- group: kubernetes.crossplane.io
  name: ObservedObjectCollection
  resource: observedobjectcollections
  role: managed
  version: v1alpha1
- group: kubernetes.crossplane.io
  name: ProviderConfig
  resource: providerconfigs
  role: config
  version: v1alpha1
- group: kubernetes.crossplane.io
  name: ProviderConfigUsage
  resource: providerconfigusages
  role: config-usage
  version: v1alpha1
- group: kubernetes.m.crossplane.io
  name: ObservedObjectCollection
  namespaced: true
  resource: observedobjectcollections
  role: managed
  version: v1alpha1
- group: kubernetes.m.crossplane.io
  name: ProviderConfig
  namespaced: true
  resource: providerconfigs
  role: config
  version: v1alpha1
- group: kubernetes.m.crossplane.io
  name: ProviderConfigUsage
  namespaced: true
  resource: providerconfigusages
  role: config-usage
  version: v1alpha1
- group: kubernetes.m.crossplane.io
  name: Object
  namespaced: true
  resource: objects
  role: managed
  version: v1alpha1
- group: kubernetes.m.crossplane.io
  name: ClusterProviderConfig
  resource: clusterproviderconfigs
  role: config
  version: v1alpha1
listed:
- group: kubernetes.crossplane.io
  kind: Object
  name: ""
- kind: Secret
  name: ""
  namespace: credentials-gone
- group: kubernetes.crossplane.io
  kind: ObservedObjectCollection
  name: ""
- group: kubernetes.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: kubernetes.m.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: kubernetes.crossplane.io
  kind: ProviderConfig
  name: ""
- group: kubernetes.m.crossplane.io
  kind: ProviderConfig
  name: ""
- group: kubernetes.m.crossplane.io
  kind: ClusterProviderConfig
  name: ""
- group: kubernetes.m.crossplane.io
  kind: ObservedObjectCollection
  name: ""
- group: kubernetes.m.crossplane.io
  kind: Object
  name: ""
now: "2026-12-25T20:41:45.105973999Z"
objects:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-25T20:41:26Z"
    deletionTimestamp: "2026-12-25T20:41:35Z"
    labels:
      kubernetes.io/metadata.name: credentials-gone
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:kubernetes.io/metadata.name: {}
      manager: repro
      operation: Update
      time: "2026-12-25T20:41:26Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:conditions:
            .: {}
            k:{"type":"NamespaceContentRemaining"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"NamespaceDeletionContentFailure"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"NamespaceDeletionDiscoveryFailure"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"NamespaceDeletionGroupVersionParsingFailure"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"NamespaceFinalizersRemaining"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-25T20:41:43Z"
    name: credentials-gone
    resourceVersion: "456"
    uid: 1dc0e9e4-4d18-4fa2-9bc4-60864421ba8b
  spec:
    finalizers:
    - kubernetes
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:43Z"
      message: All resources successfully discovered
      reason: ResourcesDiscovered
      status: "False"
      type: NamespaceDeletionDiscoveryFailure
    - lastTransitionTime: "2026-12-25T20:41:43Z"
      message: All legacy kube types successfully parsed
      reason: ParsedGroupVersions
      status: "False"
      type: NamespaceDeletionGroupVersionParsingFailure
    - lastTransitionTime: "2026-12-25T20:41:43Z"
      message: All content successfully deleted, may be waiting on finalization
      reason: ContentDeleted
      status: "False"
      type: NamespaceDeletionContentFailure
    - lastTransitionTime: "2026-12-25T20:41:43Z"
      message: 'Some resources are remaining: objects.kubernetes.m.crossplane.io has
        1 resource instances'
      reason: SomeResourcesRemain
      status: "True"
      type: NamespaceContentRemaining
    - lastTransitionTime: "2026-12-25T20:41:43Z"
      message: 'Some content in the namespace has finalizers remaining: finalizer.managedresource.crossplane.io
        in 1 resource instances'
      reason: SomeFinalizersRemain
      status: "True"
      type: NamespaceFinalizersRemaining
    phase: Terminating
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T20:41:31Z"
    generation: 1
    labels:
      crossplane.io/provider-config: default
      crossplane.io/provider-config-kind: ClusterProviderConfig
    name: a2151fed-0266-4c57-849a-8a4362137de5
    namespace: default
    ownerReferences:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Object
      name: writer
      uid: a2151fed-0266-4c57-849a-8a4362137de5
    resourceVersion: "363"
    uid: cb85a9cb-462a-4ce9-8a94-e13ba78e8ad2
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
  resourceRef:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    name: writer
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T20:41:31Z"
    generation: 1
    labels:
      crossplane.io/provider-config: default
      crossplane.io/provider-config-kind: ClusterProviderConfig
    name: a30be02c-884b-43c4-9273-d610b0bf024f
    namespace: default
    ownerReferences:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Object
      name: twin
      uid: a30be02c-884b-43c4-9273-d610b0bf024f
    resourceVersion: "364"
    uid: 1d97c036-ee1c-49b3-9478-46c99c7d2cda
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
  resourceRef:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    name: twin
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T20:41:31Z"
    generation: 1
    labels:
      crossplane.io/provider-config: default
      crossplane.io/provider-config-kind: ClusterProviderConfig
    name: a668631e-a391-4abd-b23a-4c40eb9e18e4
    namespace: default
    ownerReferences:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: Object
      name: user
      uid: a668631e-a391-4abd-b23a-4c40eb9e18e4
    resourceVersion: "373"
    uid: 32059a5e-320a-4362-b6b1-6a4a0576a9d3
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
  resourceRef:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    name: user
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T20:41:27Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    name: cloud-gone
    resourceVersion: "417"
    uid: 0ea223eb-c2c5-48d0-874a-642b315ee28e
  spec:
    credentials:
      secretRef:
        key: kubeconfig
        name: kubeconfig
        namespace: cloud-gone
      source: Secret
  status: {}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T20:41:27Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    name: connect-failing
    resourceVersion: "441"
    uid: 6aa493a5-634c-4dbe-bd36-109051ea1fc8
  spec:
    credentials:
      secretRef:
        key: kubeconfig
        name: kubeconfig
        namespace: connect-failing
      source: Secret
  status: {}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T20:41:27Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    name: credentials-gone
    resourceVersion: "414"
    uid: 09c99b96-c0f4-4ad5-ae3a-1e5bcf176108
  spec:
    credentials:
      secretRef:
        key: kubeconfig
        name: kubeconfig
        namespace: credentials-gone
      source: Secret
  status: {}
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T20:41:26Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    name: default
    resourceVersion: "436"
    uid: d8c78d7a-afa5-470b-9cee-5fd41849a2c5
  spec:
    credentials:
      secretRef:
        key: kubeconfig
        name: kubeconfig
        namespace: crossplane-system
      source: Secret
  status:
    users: 3
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:29Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:29Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:28Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:41:41Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 3
    name: r
    namespace: cloud-gone
    resourceVersion: "452"
    uid: d6c7f4fb-9783-4e96-860f-2b53128bab34
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: cloud-gone
          namespace: default
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: cloud-gone
    readiness:
      policy: SuccessfulCreate
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:29Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/r
            operation: Apply
            time: "2026-12-25T20:41:29Z"
          name: cloud-gone
          namespace: default
          resourceVersion: "346"
          uid: 05a8adc6-aa5c-4a53-9f1e-b7ebbe56e1a0
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:33Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:41Z"
      message: 'connect failed: cannot track ProviderConfig usage: cannot apply ProviderConfigUsage:
        cannot create object: providerconfigusages.kubernetes.m.crossplane.io "d6c7f4fb-9783-4e96-860f-2b53128bab34"
        is forbidden: unable to create new content in namespace cloud-gone because
        it is being terminated'
      observedGeneration: 3
      reason: ReconcileError
      status: "False"
      type: Synced
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:29Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:30Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:28Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:41:42Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 3
    name: r
    namespace: credentials-gone
    resourceVersion: "454"
    uid: c8cd4a7b-d4c4-4aec-8275-8eb4ed546df9
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: credentials-gone
          namespace: default
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: credentials-gone
    readiness:
      policy: SuccessfulCreate
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:29Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/r
            operation: Apply
            time: "2026-12-25T20:41:29Z"
          name: credentials-gone
          namespace: default
          resourceVersion: "347"
          uid: 499cfc1d-8d8d-473b-a287-159ff01fab8e
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:32Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:42Z"
      message: 'connect failed: cannot track ProviderConfig usage: cannot apply ProviderConfigUsage:
        cannot create object: providerconfigusages.kubernetes.m.crossplane.io "c8cd4a7b-d4c4-4aec-8275-8eb4ed546df9"
        is forbidden: unable to create new content in namespace credentials-gone because
        it is being terminated'
      observedGeneration: 3
      reason: ReconcileError
      status: "False"
      type: Synced
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-name: twin
    creationTimestamp: "2026-12-25T20:41:30Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    name: twin
    namespace: default
    resourceVersion: "391"
    uid: a30be02c-884b-43c4-9273-d610b0bf024f
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: twin
          namespace: default
    managementPolicies:
    - Observe
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
    readiness:
      policy: SuccessfulCreate
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:28Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/r
            operation: Apply
            time: "2026-12-25T20:41:28Z"
          name: twin
          namespace: default
          resourceVersion: "305"
          uid: b7694a3c-45a3-4498-b369-b3859dd12b9f
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:32Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-25T20:41:33Z"
      reason: Available
      status: "True"
      type: Ready
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:33Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:34Z"
      crossplane.io/external-name: user
    creationTimestamp: "2026-12-25T20:41:31Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    name: user
    namespace: default
    resourceVersion: "413"
    uid: a668631e-a391-4abd-b23a-4c40eb9e18e4
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: dependant-user
          namespace: default
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
    readiness:
      policy: SuccessfulCreate
    references:
    - dependsOn:
        apiVersion: kubernetes.m.crossplane.io/v1alpha1
        kind: Object
        name: r
        namespace: dependant
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:34Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/user
            operation: Apply
            time: "2026-12-25T20:41:34Z"
          name: dependant-user
          namespace: default
          resourceVersion: "395"
          uid: 770e096d-c8e1-41e6-bb27-d240371e3293
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:35Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:34Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:31Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:32Z"
      crossplane.io/external-name: writer
    creationTimestamp: "2026-12-25T20:41:30Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    name: writer
    namespace: default
    resourceVersion: "392"
    uid: a2151fed-0266-4c57-849a-8a4362137de5
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          namespace: targeted
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
    readiness:
      policy: SuccessfulCreate
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:32Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/writer
            operation: Apply
            time: "2026-12-25T20:41:32Z"
          name: writer
          namespace: targeted
          resourceVersion: "377"
          uid: 16c9475c-5e4d-4fc0-9953-210d49cc0f7a
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:33Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:32Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:27Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:28Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:26Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    - kubernetes.crossplane.io/referred-by-object-2e8dc623-db8f-4ee9-98c2-321871da6180
    generation: 2
    name: r
    namespace: dependant-inside
    resourceVersion: "389"
    uid: 54e1b950-d575-413e-a2c8-a7d993b0a22b
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: dependant-inside
          namespace: default
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
    readiness:
      policy: SuccessfulCreate
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:27Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/r
            operation: Apply
            time: "2026-12-25T20:41:27Z"
          name: dependant-inside
          namespace: default
          resourceVersion: "299"
          uid: bae12bbd-e17c-4305-a92a-7ffe533381b3
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:31Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:28Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:33Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:34Z"
      crossplane.io/external-name: user
    creationTimestamp: "2026-12-25T20:41:31Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    name: user
    namespace: dependant-inside
    resourceVersion: "403"
    uid: 2e8dc623-db8f-4ee9-98c2-321871da6180
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: dependant-inside-user
          namespace: default
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
    readiness:
      policy: SuccessfulCreate
    references:
    - dependsOn:
        apiVersion: kubernetes.m.crossplane.io/v1alpha1
        kind: Object
        name: r
        namespace: dependant-inside
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:34Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/user
            operation: Apply
            time: "2026-12-25T20:41:34Z"
          name: dependant-inside-user
          namespace: default
          resourceVersion: "396"
          uid: 7cc48928-79b8-4f97-9194-51eac3cbf929
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:34Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:34Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:27Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:28Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:26Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    - kubernetes.crossplane.io/referred-by-object-a668631e-a391-4abd-b23a-4c40eb9e18e4
    generation: 2
    name: r
    namespace: dependant
    resourceVersion: "388"
    uid: 9a82f3d1-94d8-48a7-ad07-2c0e3b587fb8
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: dependant
          namespace: default
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
    readiness:
      policy: SuccessfulCreate
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:27Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/r
            operation: Apply
            time: "2026-12-25T20:41:27Z"
          name: dependant
          namespace: default
          resourceVersion: "304"
          uid: 22ef6994-1a69-4774-ad9f-1383f6bfd922
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:31Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:28Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:27Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:28Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:26Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    name: r
    namespace: targeted
    resourceVersion: "357"
    uid: 917cc3f6-cf5d-4c09-bd21-d2d8417c501d
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: targeted
          namespace: default
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
    readiness:
      policy: SuccessfulCreate
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:28Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/r
            operation: Apply
            time: "2026-12-25T20:41:28Z"
          name: targeted
          namespace: default
          resourceVersion: "303"
          uid: 43aa037c-ab2d-4a3f-b25e-f039536ba21f
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:30Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:28Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:27Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:28Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:26Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 2
    name: r
    namespace: twin
    resourceVersion: "358"
    uid: f8b0cfb3-11ab-454b-b7de-4a9e4080c922
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: twin
          namespace: default
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
    readiness:
      policy: SuccessfulCreate
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:28Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/r
            operation: Apply
            time: "2026-12-25T20:41:28Z"
          name: twin
          namespace: default
          resourceVersion: "305"
          uid: b7694a3c-45a3-4498-b369-b3859dd12b9f
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:30Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:28Z"
      observedGeneration: 2
      reason: ReconcileSuccess
      status: "True"
      type: Synced
- apiVersion: kubernetes.m.crossplane.io/v1alpha1
  kind: Object
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:27Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:28Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:26Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:41:40Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 3
    name: r
    namespace: usage-refused
    resourceVersion: "444"
    uid: 2cd08a96-1ad8-446b-966f-8c6225771716
  spec:
    forProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          labels:
            made-by: object
          name: usage-refused
          namespace: default
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
    readiness:
      policy: SuccessfulCreate
    watch: false
  status:
    atProvider:
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
        metadata:
          creationTimestamp: "2026-12-25T20:41:27Z"
          labels:
            made-by: object
          managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1:
              f:data:
                f:a: {}
              f:metadata:
                f:labels:
                  f:made-by: {}
            manager: provider-kubernetes/r
            operation: Apply
            time: "2026-12-25T20:41:27Z"
          name: usage-refused
          namespace: default
          resourceVersion: "298"
          uid: a31773ea-8f36-4bcb-99d6-93d237f19664
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:31Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:40Z"
      message: 'connect failed: cannot track ProviderConfig usage: cannot apply ProviderConfigUsage:
        cannot create object: providerconfigusages.kubernetes.m.crossplane.io "2cd08a96-1ad8-446b-966f-8c6225771716"
        is forbidden: unable to create new content in namespace usage-refused because
        it is being terminated'
      observedGeneration: 3
      reason: ReconcileError
      status: "False"
      type: Synced
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    annotations:
      controller-gen.kubebuilder.io/version: v0.18.0
    creationTimestamp: "2026-12-25T20:41:21Z"
    generation: 1
    name: objects.kubernetes.m.crossplane.io
    resourceVersion: "218"
    uid: b448cec3-82e0-4ac0-bdcd-c5f06c7b5911
