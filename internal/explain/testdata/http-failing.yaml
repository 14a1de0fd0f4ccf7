# Captured by TestExplainOnProviderHTTP, under -capture.
kinds:
- name: Secret
  namespaced: true
  resource: secrets
  version: v1
- name: Namespace
  resource: namespaces
  version: v1
- name: ServiceAccount
  namespaced: true
  resource: serviceaccounts
  version: v1
- group: apiextensions.k8s.io
  name: CustomResourceDefinition
  resource: customresourcedefinitions
  version: v1
- group: http.crossplane.io
  name: Request
  resource: requests
  role: managed
  version: v1alpha2
- group: http.crossplane.io
  name: DisposableRequest
  resource: disposablerequests
  role: managed
  version: v1alpha2
- group: http.crossplane.io
  name: ProviderConfig
  resource: providerconfigs
  role: config
  version: v1alpha1
- group: http.crossplane.io
  name: ProviderConfigUsage
  resource: providerconfigusages
  role: config-usage
  version: v1alpha1
- group: http.m.crossplane.io
  name: Request
  namespaced: true
  resource: requests
  role: managed
  version: v1alpha2
- group: http.m.crossplane.io
  name: ProviderConfig
  namespaced: true
  resource: providerconfigs
  role: config
  version: v1alpha2
- group: http.m.crossplane.io
  name: ProviderConfigUsage
  namespaced: true
  resource: providerconfigusages
  role: config-usage
  version: v1alpha2
- group: http.m.crossplane.io
  name: ClusterProviderConfig
  resource: clusterproviderconfigs
  role: config
  version: v1alpha2
- group: http.m.crossplane.io
  name: DisposableRequest
  namespaced: true
  resource: disposablerequests
  role: managed
  version: v1alpha2
listed:
- group: http.m.crossplane.io
  kind: DisposableRequest
  name: ""
- group: http.m.crossplane.io
  kind: ProviderConfig
  name: ""
- group: http.crossplane.io
  kind: ProviderConfig
  name: ""
- group: http.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: http.m.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: http.crossplane.io
  kind: Request
  name: ""
- kind: ServiceAccount
  name: ""
  namespace: failing
- group: http.m.crossplane.io
  kind: ClusterProviderConfig
  name: ""
- kind: Secret
  name: ""
  namespace: failing
- group: http.crossplane.io
  kind: DisposableRequest
  name: ""
- group: http.m.crossplane.io
  kind: Request
  name: ""
now: "2026-12-25T20:42:33.777091069Z"
objects:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-25T20:42:33Z"
    labels:
      kubernetes.io/metadata.name: failing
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
      time: "2026-12-25T20:42:33Z"
    name: failing
    resourceVersion: "611"
    uid: a98d0f8b-0bad-4159-9a5b-3bd8fc5cf318
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T20:41:25Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    name: same
    namespace: namesake-other
    resourceVersion: "341"
    uid: a66010b3-ea37-4eb7-875e-2fac88b156c0
  spec:
    credentials:
      source: None
  status:
    users: 1
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T20:42:33Z"
    generation: 1
    labels:
      crossplane.io/provider-config: default
      crossplane.io/provider-config-kind: ClusterProviderConfig
    name: 09b16344-4396-4a11-8135-ccdae16715b6
    namespace: failing
    ownerReferences:
    - apiVersion: http.m.crossplane.io/v1alpha2
      blockOwnerDeletion: true
      controller: true
      kind: Request
      name: r
      uid: 09b16344-4396-4a11-8135-ccdae16715b6
    resourceVersion: "615"
    uid: ed78238a-48ff-4880-87d0-03a20788112c
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
  resourceRef:
    apiVersion: http.m.crossplane.io/v1alpha2
    kind: Request
    name: r
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T20:41:27Z"
    generation: 1
    labels:
      crossplane.io/provider-config: same
      crossplane.io/provider-config-kind: ProviderConfig
    name: 8255b858-13c2-479c-a8d9-1fc0d3025a66
    namespace: namesake-other
    ownerReferences:
    - apiVersion: http.m.crossplane.io/v1alpha2
      blockOwnerDeletion: true
      controller: true
      kind: Request
      name: r
      uid: 8255b858-13c2-479c-a8d9-1fc0d3025a66
    resourceVersion: "321"
    uid: c85fa032-66d1-48e0-9fe6-08c61f29b44e
  providerConfigRef:
    kind: ProviderConfig
    name: same
  resourceRef:
    apiVersion: http.m.crossplane.io/v1alpha2
    kind: Request
    name: r
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-25T20:42:33Z"
    name: default
    namespace: failing
    resourceVersion: "612"
    uid: 23cbb7b8-bad4-46d9-b2db-67ec132860ac
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T20:41:25Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    name: credentials-gone
    resourceVersion: "286"
    uid: 10e6ffb6-ef81-479b-9d5a-81e227808f64
  spec:
    credentials:
      secretRef:
        key: value
        name: token
        namespace: credentials-gone
      source: Secret
  status: {}
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ClusterProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T20:41:25Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    name: default
    resourceVersion: "267"
    uid: 4154b2b2-c695-4214-8ea7-a35b33473ab6
  spec:
    credentials:
      source: None
  status: {}
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:42:33Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:42:33Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:42:33Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:42:33Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 4
    name: r
    namespace: failing
    resourceVersion: "626"
    uid: 09b16344-4396-4a11-8135-ccdae16715b6
  spec:
    forProvider:
      expectedResponseCheck: {}
      isRemovedCheck: {}
      mappings:
      - action: CREATE
        body: '{name: .payload.body.name}'
        url: .payload.baseUrl
      - action: OBSERVE
        method: GET
        url: .payload.baseUrl + "/" + (.response.body.id|tostring)
      - action: UPDATE
        body: '{name: .payload.body.name}'
        url: .payload.baseUrl + "/" + (.response.body.id|tostring)
      - action: REMOVE
        url: .payload.baseUrl + "/" + (.response.body.id|tostring)
      payload:
        baseUrl: http://127.0.0.1:9000/things
        body: '{"name":"failing"}'
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
  status:
    cache:
      lastUpdated: "2026-12-25T20:42:33Z"
      response:
        body: |
          {"id":"20","name":"failing"}
        headers:
          Content-Length:
          - "29"
          Content-Type:
          - text/plain; charset=utf-8
          Date:
          - Fri, 25 Dec 2026 20:42:33 GMT
        statusCode: 200
    conditions:
    - lastTransitionTime: "2026-12-25T20:42:33Z"
      observedGeneration: 4
      reason: Deleting
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:42:33Z"
      message: 'delete failed: something went wrong: Delete "http://127.0.0.1:9000/things/20":
        EOF'
      observedGeneration: 4
      reason: ReconcileError
      status: "False"
      type: Synced
    error: 'Delete "http://127.0.0.1:9000/things/20": EOF'
    failed: 1
    requestDetails:
      method: GET
      url: http://127.0.0.1:9000/things/20
    response:
      body: |
        {"id":"20","name":"failing"}
      headers:
        Content-Length:
        - "29"
        Content-Type:
        - text/plain; charset=utf-8
        Date:
        - Fri, 25 Dec 2026 20:42:33 GMT
      statusCode: 200
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations:
      crossplane.io/external-create-failed: "2026-12-25T20:41:30Z"
      crossplane.io/external-create-pending: "2026-12-25T20:41:36Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:36Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:26Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 3
    name: r
    namespace: namesake-other
    resourceVersion: "479"
    uid: 8255b858-13c2-479c-a8d9-1fc0d3025a66
  spec:
    forProvider:
      expectedResponseCheck: {}
      isRemovedCheck: {}
      mappings:
      - action: CREATE
        body: '{name: .payload.body.name}'
        url: .payload.baseUrl
      - action: OBSERVE
        method: GET
        url: .payload.baseUrl + "/" + (.response.body.id|tostring)
      - action: UPDATE
        body: '{name: .payload.body.name}'
        url: .payload.baseUrl + "/" + (.response.body.id|tostring)
      - action: REMOVE
        url: .payload.baseUrl + "/" + (.response.body.id|tostring)
      payload:
        baseUrl: http://127.0.0.1:9000/things
        body: '{"name":"namesake-other"}'
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ProviderConfig
      name: same
  status:
    cache:
      lastUpdated: "2026-12-25T20:41:44Z"
      response:
        body: |
          {"id":"19","name":"namesake-other"}
        headers:
          Content-Length:
          - "36"
          Content-Type:
          - text/plain; charset=utf-8
          Date:
          - Fri, 25 Dec 2026 20:41:44 GMT
        statusCode: 200
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:44Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:36Z"
      observedGeneration: 3
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    requestDetails:
      method: GET
      url: http://127.0.0.1:9000/things/19
    response:
      body: |
        {"id":"19","name":"namesake-other"}
      headers:
        Content-Length:
        - "36"
        Content-Type:
        - text/plain; charset=utf-8
        Date:
        - Fri, 25 Dec 2026 20:41:44 GMT
      statusCode: 200
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:27Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:28Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:25Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:41:37Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    - example.org/backup
    generation: 4
    name: r
    namespace: other-finalizer
    resourceVersion: "433"
    uid: 989da773-1b84-4523-8373-95103edd4f32
  spec:
    forProvider:
      expectedResponseCheck: {}
      isRemovedCheck: {}
      mappings:
      - action: CREATE
        body: '{name: .payload.body.name}'
        url: .payload.baseUrl
      - action: OBSERVE
        method: GET
        url: .payload.baseUrl + "/" + (.response.body.id|tostring)
      - action: UPDATE
        body: '{name: .payload.body.name}'
        url: .payload.baseUrl + "/" + (.response.body.id|tostring)
      - action: REMOVE
        url: .payload.baseUrl + "/" + (.response.body.id|tostring)
      payload:
        baseUrl: http://127.0.0.1:9000/things
        body: '{"name":"other-finalizer"}'
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
  status:
    cache:
      lastUpdated: "2026-12-25T20:41:29Z"
      response:
        body: |
          {"id":"4","name":"other-finalizer"}
        headers:
          Content-Length:
          - "36"
          Content-Type:
          - text/plain; charset=utf-8
          Date:
          - Fri, 25 Dec 2026 20:41:29 GMT
        statusCode: 200
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:28Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:37Z"
      message: 'connect failed: cannot track ProviderConfig usage: cannot apply ProviderConfigUsage:
        cannot create object: providerconfigusages.http.m.crossplane.io "989da773-1b84-4523-8373-95103edd4f32"
        is forbidden: unable to create new content in namespace other-finalizer because
        it is being terminated'
      observedGeneration: 4
      reason: ReconcileError
      status: "False"
      type: Synced
    requestDetails:
      method: GET
      url: http://127.0.0.1:9000/things/4
    response:
      body: |
        {"id":"4","name":"other-finalizer"}
      headers:
        Content-Length:
        - "36"
        Content-Type:
        - text/plain; charset=utf-8
        Date:
        - Fri, 25 Dec 2026 20:41:29 GMT
      statusCode: 200
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    annotations:
      controller-gen.kubebuilder.io/version: v0.18.0
    creationTimestamp: "2026-12-25T20:41:18Z"
    generation: 1
    name: requests.http.m.crossplane.io
    resourceVersion: "227"
    uid: e7e48d3f-d0c2-46a2-9ddc-1cdd503b2eff
