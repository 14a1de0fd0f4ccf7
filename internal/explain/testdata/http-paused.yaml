# Captured by TestExplainOnProviderHTTP/paused, under -capture.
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
  name: ProviderConfigUsage
  resource: providerconfigusages
  role: config-usage
  version: v1alpha1
- group: http.crossplane.io
  name: ProviderConfig
  resource: providerconfigs
  role: config
  version: v1alpha1
- group: http.m.crossplane.io
  name: ProviderConfig
  namespaced: true
  resource: providerconfigs
  role: config
  version: v1alpha2
- group: http.m.crossplane.io
  name: ClusterProviderConfig
  resource: clusterproviderconfigs
  role: config
  version: v1alpha2
- group: http.m.crossplane.io
  name: ProviderConfigUsage
  namespaced: true
  resource: providerconfigusages
  role: config-usage
  version: v1alpha2
- group: http.m.crossplane.io
  name: Request
  namespaced: true
  resource: requests
  role: managed
  version: v1alpha2
- group: http.m.crossplane.io
  name: DisposableRequest
  namespaced: true
  resource: disposablerequests
  role: managed
  version: v1alpha2
listed:
- group: http.crossplane.io
  kind: DisposableRequest
  name: ""
- group: http.crossplane.io
  kind: Request
  name: ""
- group: http.m.crossplane.io
  kind: DisposableRequest
  name: ""
- group: http.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: http.m.crossplane.io
  kind: ProviderConfigUsage
  name: ""
- group: http.crossplane.io
  kind: ProviderConfig
  name: ""
- group: http.m.crossplane.io
  kind: ClusterProviderConfig
  name: ""
- kind: Secret
  name: ""
  namespace: paused
- group: http.m.crossplane.io
  kind: Request
  name: ""
- group: http.m.crossplane.io
  kind: ProviderConfig
  name: ""
now: "2026-12-25T20:41:45.884287239Z"
objects:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-25T20:41:25Z"
    deletionTimestamp: "2026-12-25T20:41:33Z"
    labels:
      kubernetes.io/metadata.name: paused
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
      time: "2026-12-25T20:41:25Z"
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
      time: "2026-12-25T20:41:42Z"
    name: paused
    resourceVersion: "466"
    uid: 4026d1d2-d143-4968-8fe4-005d2d0d85bc
  spec:
    finalizers:
    - kubernetes
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:42Z"
      message: All resources successfully discovered
      reason: ResourcesDiscovered
      status: "False"
      type: NamespaceDeletionDiscoveryFailure
    - lastTransitionTime: "2026-12-25T20:41:42Z"
      message: All legacy kube types successfully parsed
      reason: ParsedGroupVersions
      status: "False"
      type: NamespaceDeletionGroupVersionParsingFailure
    - lastTransitionTime: "2026-12-25T20:41:42Z"
      message: All content successfully deleted, may be waiting on finalization
      reason: ContentDeleted
      status: "False"
      type: NamespaceDeletionContentFailure
    - lastTransitionTime: "2026-12-25T20:41:42Z"
      message: 'Some resources are remaining: requests.http.m.crossplane.io has 1
        resource instances'
      reason: SomeResourcesRemain
      status: "True"
      type: NamespaceContentRemaining
    - lastTransitionTime: "2026-12-25T20:41:42Z"
      message: 'Some content in the namespace has finalizers remaining: finalizer.managedresource.crossplane.io
        in 1 resource instances'
      reason: SomeFinalizersRemain
      status: "True"
      type: NamespaceFinalizersRemaining
    phase: Terminating
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ProviderConfigUsage
  metadata:
    creationTimestamp: "2026-12-25T20:41:26Z"
    generation: 1
    labels:
      crossplane.io/provider-config: default
      crossplane.io/provider-config-kind: ClusterProviderConfig
    name: 1e2af68a-166a-4ee1-b6d2-d5ed679c2943
    namespace: input-secret-gone
    ownerReferences:
    - apiVersion: http.m.crossplane.io/v1alpha2
      blockOwnerDeletion: true
      controller: true
      kind: Request
      name: r
      uid: 1e2af68a-166a-4ee1-b6d2-d5ed679c2943
    resourceVersion: "309"
    uid: c8c4d282-070a-499a-9676-423ee6873304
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
      crossplane.io/external-create-failed: "2026-12-25T20:41:29Z"
      crossplane.io/external-create-pending: "2026-12-25T20:41:34Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:34Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:25Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 3
    name: r
    namespace: config-gone
    resourceVersion: "471"
    uid: 93e0aaca-3eca-4f3e-828c-11f395a26982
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
        body: '{"name":"config-gone"}'
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ProviderConfig
      name: own
  status:
    cache:
      lastUpdated: "2026-12-25T20:41:35Z"
      response:
        body: |
          {"id":"17","name":"config-gone"}
        headers:
          Content-Length:
          - "33"
          Content-Type:
          - text/plain; charset=utf-8
          Date:
          - Fri, 25 Dec 2026 20:41:35 GMT
        statusCode: 200
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:35Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:43Z"
      message: 'connect failed: cannot track ProviderConfig usage: cannot apply ProviderConfigUsage:
        cannot create object: providerconfigusages.http.m.crossplane.io "93e0aaca-3eca-4f3e-828c-11f395a26982"
        is forbidden: unable to create new content in namespace config-gone because
        it is being terminated'
      observedGeneration: 3
      reason: ReconcileError
      status: "False"
      type: Synced
    requestDetails:
      method: GET
      url: http://127.0.0.1:9000/things/17
    response:
      body: |
        {"id":"17","name":"config-gone"}
      headers:
        Content-Length:
        - "33"
        Content-Type:
        - text/plain; charset=utf-8
        Date:
        - Fri, 25 Dec 2026 20:41:35 GMT
      statusCode: 200
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:27Z"
      crossplane.io/external-name: r
      poke: x
    creationTimestamp: "2026-12-25T20:41:25Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:41:43Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 4
    name: r
    namespace: create-pending
    resourceVersion: "470"
    uid: 35fd7bee-1386-4322-99f7-a45f6aec7c10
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
        body: '{"name":"create-pending"}'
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
          {"id":"5","name":"create-pending"}
        headers:
          Content-Length:
          - "35"
          Content-Type:
          - text/plain; charset=utf-8
          Date:
          - Fri, 25 Dec 2026 20:41:29 GMT
        statusCode: 200
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:43Z"
      observedGeneration: 4
      reason: Creating
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:43Z"
      message: cannot determine creation result - remove the crossplane.io/external-create-pending
        annotation if it is safe to proceed
      observedGeneration: 4
      reason: ReconcileError
      status: "False"
      type: Synced
    requestDetails:
      method: GET
      url: http://127.0.0.1:9000/things/5
    response:
      body: |
        {"id":"5","name":"create-pending"}
      headers:
        Content-Length:
        - "35"
        Content-Type:
        - text/plain; charset=utf-8
        Date:
        - Fri, 25 Dec 2026 20:41:29 GMT
      statusCode: 200
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations:
      crossplane.io/external-create-failed: "2026-12-25T20:41:28Z"
      crossplane.io/external-create-pending: "2026-12-25T20:41:28Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:29Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:25Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:41:38Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 4
    name: r
    namespace: credentials-gone
    resourceVersion: "446"
    uid: 0f6c4458-91fe-4d3c-8243-5edd1195c254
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
        body: '{"name":"credentials-gone"}'
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: credentials-gone
  status:
    cache:
      lastUpdated: "2026-12-25T20:41:29Z"
      response:
        body: |
          {"id":"12","name":"credentials-gone"}
        headers:
          Content-Length:
          - "38"
          Content-Type:
          - text/plain; charset=utf-8
          Date:
          - Fri, 25 Dec 2026 20:41:29 GMT
        statusCode: 200
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:29Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:38Z"
      message: 'connect failed: cannot track ProviderConfig usage: cannot apply ProviderConfigUsage:
        cannot create object: providerconfigusages.http.m.crossplane.io "0f6c4458-91fe-4d3c-8243-5edd1195c254"
        is forbidden: unable to create new content in namespace credentials-gone because
        it is being terminated'
      observedGeneration: 4
      reason: ReconcileError
      status: "False"
      type: Synced
    requestDetails:
      method: GET
      url: http://127.0.0.1:9000/things/12
    response:
      body: |
        {"id":"12","name":"credentials-gone"}
      headers:
        Content-Length:
        - "38"
        Content-Type:
        - text/plain; charset=utf-8
        Date:
        - Fri, 25 Dec 2026 20:41:29 GMT
      statusCode: 200
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations:
      crossplane.io/external-create-failed: "2026-12-25T20:41:30Z"
      crossplane.io/external-create-pending: "2026-12-25T20:41:36Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:36Z"
      crossplane.io/external-name: r
      repro.crossplane.io/wake: "26283"
    creationTimestamp: "2026-12-25T20:41:26Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:41:37Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 4
    name: r
    namespace: input-secret-gone
    resourceVersion: "475"
    uid: 1e2af68a-166a-4ee1-b6d2-d5ed679c2943
  spec:
    forProvider:
      expectedResponseCheck: {}
      headers:
        Token:
        - '{{token:input-secret-gone:value}}'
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
        body: '{"name":"input-secret-gone"}'
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
  status:
    cache:
      lastUpdated: "2026-12-25T20:41:44Z"
      response:
        body: |
          {"id":"18","name":"input-secret-gone"}
        headers:
          Content-Length:
          - "39"
          Content-Type:
          - text/plain; charset=utf-8
          Date:
          - Fri, 25 Dec 2026 20:41:44 GMT
        statusCode: 200
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:36Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:37Z"
      message: 'observe failed: failed to check if request is up to date: failed to
        get secret token:input-secret-gone: Secret "token" not found'
      observedGeneration: 4
      reason: ReconcileError
      status: "False"
      type: Synced
    requestDetails:
      headers:
        Token:
        - '{{token:input-secret-gone:value}}'
      method: GET
      url: http://127.0.0.1:9000/things/18
    response:
      body: |
        {"id":"18","name":"input-secret-gone"}
      headers:
        Content-Length:
        - "39"
        Content-Type:
        - text/plain; charset=utf-8
        Date:
        - Fri, 25 Dec 2026 20:41:44 GMT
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
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations:
      crossplane.io/external-create-pending: "2026-12-25T20:41:27Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:28Z"
      crossplane.io/external-name: r
      crossplane.io/paused: "true"
    creationTimestamp: "2026-12-25T20:41:25Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:41:41Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 4
    name: r
    namespace: paused
    resourceVersion: "464"
    uid: c06f42a6-8e5c-463a-94d5-a3496dc8484f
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
        body: '{"name":"paused"}'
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
          {"id":"6","name":"paused"}
        headers:
          Content-Length:
          - "27"
          Content-Type:
          - text/plain; charset=utf-8
          Date:
          - Fri, 25 Dec 2026 20:41:29 GMT
        statusCode: 200
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:29Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:42Z"
      observedGeneration: 4
      reason: ReconcilePaused
      status: "False"
      type: Synced
    requestDetails:
      method: GET
      url: http://127.0.0.1:9000/things/6
    response:
      body: |
        {"id":"6","name":"paused"}
      headers:
        Content-Length:
        - "27"
        Content-Type:
        - text/plain; charset=utf-8
        Date:
        - Fri, 25 Dec 2026 20:41:29 GMT
      statusCode: 200
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: Request
  metadata:
    annotations:
      crossplane.io/external-create-failed: "2026-12-25T20:41:28Z"
      crossplane.io/external-create-pending: "2026-12-25T20:41:29Z"
      crossplane.io/external-create-succeeded: "2026-12-25T20:41:29Z"
      crossplane.io/external-name: r
    creationTimestamp: "2026-12-25T20:41:25Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T20:41:42Z"
    finalizers:
    - finalizer.managedresource.crossplane.io
    generation: 4
    name: r
    namespace: usage-refused
    resourceVersion: "469"
    uid: bd787129-4761-4e2d-94b5-bb91b74ac20f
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
        body: '{"name":"usage-refused"}'
    managementPolicies:
    - '*'
    providerConfigRef:
      kind: ClusterProviderConfig
      name: default
  status:
    cache:
      lastUpdated: "2026-12-25T20:41:30Z"
      response:
        body: |
          {"id":"14","name":"usage-refused"}
        headers:
          Content-Length:
          - "35"
          Content-Type:
          - text/plain; charset=utf-8
          Date:
          - Fri, 25 Dec 2026 20:41:30 GMT
        statusCode: 200
    conditions:
    - lastTransitionTime: "2026-12-25T20:41:30Z"
      reason: Available
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T20:41:43Z"
      message: 'connect failed: cannot track ProviderConfig usage: cannot apply ProviderConfigUsage:
        cannot create object: providerconfigusages.http.m.crossplane.io "bd787129-4761-4e2d-94b5-bb91b74ac20f"
        is forbidden: unable to create new content in namespace usage-refused because
        it is being terminated'
      observedGeneration: 4
      reason: ReconcileError
      status: "False"
      type: Synced
    requestDetails:
      method: GET
      url: http://127.0.0.1:9000/things/14
    response:
      body: |
        {"id":"14","name":"usage-refused"}
      headers:
        Content-Length:
        - "35"
        Content-Type:
        - text/plain; charset=utf-8
        Date:
        - Fri, 25 Dec 2026 20:41:30 GMT
      statusCode: 200
- apiVersion: http.m.crossplane.io/v1alpha2
  kind: ProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T20:41:25Z"
    finalizers:
    - in-use.crossplane.io
    generation: 1
    name: own
    namespace: config-gone
    resourceVersion: "439"
    uid: 20904c73-29ac-4f72-a1a7-0b65480ddb79
  spec:
    credentials:
      source: None
  status: {}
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
  kind: ProviderConfig
  metadata:
    creationTimestamp: "2026-12-25T20:41:45Z"
    generation: 1
    name: same
    namespace: namesake
    resourceVersion: "480"
    uid: 998536db-6e81-48ee-a36c-467bb9e8f6e9
  spec:
    credentials:
      source: None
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
