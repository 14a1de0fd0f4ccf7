---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: providerconfigs.repro.m.crossplane.io
spec:
  group: repro.m.crossplane.io
  names:
    categories:
    - crossplane
    - provider
    - repro
    kind: ProviderConfig
    listKind: ProviderConfigList
    plural: providerconfigs
    singular: providerconfig
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.track
      name: TRACK
      type: string
    - jsonPath: .spec.usageFinalizer
      name: USAGE-FINALIZER
      type: boolean
    - jsonPath: .spec.asyncCondition
      name: ASYNC-CONDITION
      type: string
    - jsonPath: .spec.pausedMessage
      name: PAUSED-MESSAGE
      type: string
    - jsonPath: .spec.credentials.source
      name: CREDENTIALS
      type: string
    - jsonPath: .status.users
      name: USERS
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: AGE
      type: date
    - jsonPath: .spec.faults
      name: FAULTS
      priority: 1
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: A ProviderConfig sets the provider's behaviour for resources
          in its namespace.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            default: {}
            description: |-
              Spec says how the provider behaves for the resources that use this config.
              Every field is optional: an empty spec is a healthy provider with upstream's
              behaviour.
            properties:
              asyncCondition:
                default: Stock
                description: |-
                  AsyncCondition chooses what a resource says while an async operation runs.
                  Stock: Synced is True. AsyncOperation: it also says
                  AsyncOperation=False/Ongoing. ReconcilePending: the same, but with
                  Synced=False/ReconcilePending.
                enum:
                - Stock
                - AsyncOperation
                - ReconcilePending
                type: string
              credentials:
                description: Credentials that Connect checks.
                properties:
                  secretRef:
                    description: |-
                      SecretRef names a Secret key that holds JSON:
                      {"token": "...", "expiresAt": "<RFC 3339, optional>"}.
                    properties:
                      key:
                        default: credentials
                        description: Key that holds the JSON.
                        type: string
                      name:
                        description: Name of the Secret.
                        minLength: 1
                        type: string
                      namespace:
                        description: |-
                          Namespace of the Secret. A cluster-scoped config must give it. A namespaced
                          config can use only its own namespace, which is the default.
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  source:
                    default: None
                    description: 'Source of the credentials: None, or Secret.'
                    enum:
                    - None
                    - Secret
                    type: string
                type: object
                x-kubernetes-validations:
                - fieldPath: .secretRef
                  message: 'source: Secret needs a secretRef, such as {namespace:
                    crossplane-system, name: credentials}'
                  rule: self.source != 'Secret' || has(self.secretRef)
                - fieldPath: .source
                  message: 'secretRef needs source: Secret'
                  rule: self.source == 'Secret' || !has(self.secretRef)
              faults:
                description: Faults to inject into the provider's calls.
                properties:
                  connect:
                    description: Connect fires at the start of each reconcile, after
                      the usage is tracked.
                    properties:
                      delay:
                        anyOf:
                        - type: integer
                        - type: string
                        description: |-
                          Delay is how long to wait before the outcome: a duration up to 24h, such as
                          500ms, 30s or 1h30m.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a duration from 0s to 24h, with a unit,
                            such as 30s
                          rule: type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]{1,9})?(ms|s|m|h)){1,4}$')
                            && duration(self) <= duration('24h')
                      error:
                        description: Error is the cloud-like error that Fail returns.
                          Its text holds this name.
                        enum:
                        - ExpiredCredentials
                        - QuotaExceeded
                        - InvalidConfiguration
                        - NetworkTimeout
                        - AccessDenied
                        - ServiceUnavailable
                        type: string
                      loseID:
                        description: |-
                          LoseID makes a create that fails after the backend has changed return no ID,
                          as when a token expires while the provider waits for the resource.
                        type: boolean
                      message:
                        description: Message is the text of the error that Fail returns,
                          as typed.
                        maxLength: 1024
                        type: string
                      outcome:
                        description: |-
                          Outcome of the call. Succeed, the default: behave. Fail: return an error.
                          Hang: wait until the fault is edited away or upstream's deadline passes.
                          Ignore (create, update, delete): report success and change nothing.
                          NotFound (observe): report that the resource does not exist. Crash
                          (cluster-scoped configs): the provider exits with status 1.
                        enum:
                        - Succeed
                        - Fail
                        - Hang
                        - Ignore
                        - NotFound
                        - Crash
                        type: string
                      times:
                        description: |-
                          Times limits the fault to each resource's first N calls. Unset: always. The
                          count starts again when this fault is edited or the provider restarts.
                        format: int64
                        minimum: 1
                        type: integer
                      when:
                        description: |-
                          When the fault fires on create, update or delete: BeforeApply, the default,
                          or AfterApply, once the backend has changed.
                        enum:
                        - BeforeApply
                        - AfterApply
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - fieldPath: .outcome
                      message: connect takes the outcomes Succeed, Fail, Hang and
                        Crash
                      rule: '!has(self.outcome) || self.outcome in [''Succeed'', ''Fail'',
                        ''Hang'', ''Crash'']'
                    - fieldPath: .when
                      message: 'connect changes nothing, so leave when out; create,
                        update and delete take when: BeforeApply or AfterApply'
                      rule: '!has(self.when)'
                    - fieldPath: .error
                      message: 'error needs outcome: Fail'
                      rule: '!has(self.error) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .message
                      message: 'message needs outcome: Fail'
                      rule: '!has(self.message) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .times
                      message: 'a crash loses the count, so leave times out, or use
                        outcome: Fail'
                      rule: '!has(self.times) || !has(self.outcome) || self.outcome
                        != ''Crash'''
                    - fieldPath: .when
                      message: 'outcome: Ignore changes nothing, so it needs when:
                        BeforeApply'
                      rule: '!has(self.when) || !has(self.outcome) || self.outcome
                        != ''Ignore'' || self.when == ''BeforeApply'''
                    - fieldPath: .loseID
                      message: 'loseID needs outcome: Fail and when: AfterApply'
                      rule: '!has(self.loseID) || (has(self.outcome) && self.outcome
                        == ''Fail'' && has(self.when) && self.when == ''AfterApply'')'
                  create:
                    description: Create fires when the external resource is created.
                    properties:
                      delay:
                        anyOf:
                        - type: integer
                        - type: string
                        description: |-
                          Delay is how long to wait before the outcome: a duration up to 24h, such as
                          500ms, 30s or 1h30m.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a duration from 0s to 24h, with a unit,
                            such as 30s
                          rule: type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]{1,9})?(ms|s|m|h)){1,4}$')
                            && duration(self) <= duration('24h')
                      error:
                        description: Error is the cloud-like error that Fail returns.
                          Its text holds this name.
                        enum:
                        - ExpiredCredentials
                        - QuotaExceeded
                        - InvalidConfiguration
                        - NetworkTimeout
                        - AccessDenied
                        - ServiceUnavailable
                        type: string
                      loseID:
                        description: |-
                          LoseID makes a create that fails after the backend has changed return no ID,
                          as when a token expires while the provider waits for the resource.
                        type: boolean
                      message:
                        description: Message is the text of the error that Fail returns,
                          as typed.
                        maxLength: 1024
                        type: string
                      outcome:
                        description: |-
                          Outcome of the call. Succeed, the default: behave. Fail: return an error.
                          Hang: wait until the fault is edited away or upstream's deadline passes.
                          Ignore (create, update, delete): report success and change nothing.
                          NotFound (observe): report that the resource does not exist. Crash
                          (cluster-scoped configs): the provider exits with status 1.
                        enum:
                        - Succeed
                        - Fail
                        - Hang
                        - Ignore
                        - NotFound
                        - Crash
                        type: string
                      times:
                        description: |-
                          Times limits the fault to each resource's first N calls. Unset: always. The
                          count starts again when this fault is edited or the provider restarts.
                        format: int64
                        minimum: 1
                        type: integer
                      when:
                        description: |-
                          When the fault fires on create, update or delete: BeforeApply, the default,
                          or AfterApply, once the backend has changed.
                        enum:
                        - BeforeApply
                        - AfterApply
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - fieldPath: .outcome
                      message: create takes the outcomes Succeed, Fail, Hang, Ignore
                        and Crash
                      rule: '!has(self.outcome) || self.outcome in [''Succeed'', ''Fail'',
                        ''Hang'', ''Ignore'', ''Crash'']'
                    - fieldPath: .error
                      message: 'error needs outcome: Fail'
                      rule: '!has(self.error) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .message
                      message: 'message needs outcome: Fail'
                      rule: '!has(self.message) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .times
                      message: 'a crash loses the count, so leave times out, or use
                        outcome: Fail'
                      rule: '!has(self.times) || !has(self.outcome) || self.outcome
                        != ''Crash'''
                    - fieldPath: .when
                      message: 'outcome: Ignore changes nothing, so it needs when:
                        BeforeApply'
                      rule: '!has(self.when) || !has(self.outcome) || self.outcome
                        != ''Ignore'' || self.when == ''BeforeApply'''
                    - fieldPath: .loseID
                      message: 'loseID needs outcome: Fail and when: AfterApply'
                      rule: '!has(self.loseID) || (has(self.outcome) && self.outcome
                        == ''Fail'' && has(self.when) && self.when == ''AfterApply'')'
                  delete:
                    description: Delete fires when the external resource is deleted.
                    properties:
                      delay:
                        anyOf:
                        - type: integer
                        - type: string
                        description: |-
                          Delay is how long to wait before the outcome: a duration up to 24h, such as
                          500ms, 30s or 1h30m.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a duration from 0s to 24h, with a unit,
                            such as 30s
                          rule: type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]{1,9})?(ms|s|m|h)){1,4}$')
                            && duration(self) <= duration('24h')
                      error:
                        description: Error is the cloud-like error that Fail returns.
                          Its text holds this name.
                        enum:
                        - ExpiredCredentials
                        - QuotaExceeded
                        - InvalidConfiguration
                        - NetworkTimeout
                        - AccessDenied
                        - ServiceUnavailable
                        type: string
                      loseID:
                        description: |-
                          LoseID makes a create that fails after the backend has changed return no ID,
                          as when a token expires while the provider waits for the resource.
                        type: boolean
                      message:
                        description: Message is the text of the error that Fail returns,
                          as typed.
                        maxLength: 1024
                        type: string
                      outcome:
                        description: |-
                          Outcome of the call. Succeed, the default: behave. Fail: return an error.
                          Hang: wait until the fault is edited away or upstream's deadline passes.
                          Ignore (create, update, delete): report success and change nothing.
                          NotFound (observe): report that the resource does not exist. Crash
                          (cluster-scoped configs): the provider exits with status 1.
                        enum:
                        - Succeed
                        - Fail
                        - Hang
                        - Ignore
                        - NotFound
                        - Crash
                        type: string
                      times:
                        description: |-
                          Times limits the fault to each resource's first N calls. Unset: always. The
                          count starts again when this fault is edited or the provider restarts.
                        format: int64
                        minimum: 1
                        type: integer
                      when:
                        description: |-
                          When the fault fires on create, update or delete: BeforeApply, the default,
                          or AfterApply, once the backend has changed.
                        enum:
                        - BeforeApply
                        - AfterApply
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - fieldPath: .outcome
                      message: delete takes the outcomes Succeed, Fail, Hang, Ignore
                        and Crash
                      rule: '!has(self.outcome) || self.outcome in [''Succeed'', ''Fail'',
                        ''Hang'', ''Ignore'', ''Crash'']'
                    - fieldPath: .loseID
                      message: only a create returns an ID, so leave loseID out
                      rule: '!has(self.loseID)'
                    - fieldPath: .error
                      message: 'error needs outcome: Fail'
                      rule: '!has(self.error) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .message
                      message: 'message needs outcome: Fail'
                      rule: '!has(self.message) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .times
                      message: 'a crash loses the count, so leave times out, or use
                        outcome: Fail'
                      rule: '!has(self.times) || !has(self.outcome) || self.outcome
                        != ''Crash'''
                    - fieldPath: .when
                      message: 'outcome: Ignore changes nothing, so it needs when:
                        BeforeApply'
                      rule: '!has(self.when) || !has(self.outcome) || self.outcome
                        != ''Ignore'' || self.when == ''BeforeApply'''
                    - fieldPath: .loseID
                      message: 'loseID needs outcome: Fail and when: AfterApply'
                      rule: '!has(self.loseID) || (has(self.outcome) && self.outcome
                        == ''Fail'' && has(self.when) && self.when == ''AfterApply'')'
                  deleteLag:
                    description: |-
                      DeleteLag makes a delete report success at once, and take effect this much
                      later: a duration up to 1h, such as 30s. A restart of the provider loses it.
                    maxLength: 64
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 0s to 1h, with a unit, such
                        as 30s
                      rule: self.matches('^([0-9]{1,5}([.][0-9]{1,9})?(ms|s|m|h)){1,4}$')
                        && duration(self) <= duration('1h')
                  flaw:
                    description: |-
                      Flaw puts one everyday mistake in the code that talks to the backend.
                      TagsNotSent: an update leaves the tags out. TagsNotRead: a read does not
                      refresh them. NotFoundIsAnError: a read fails if the external resource has
                      gone. PayloadLogged: a read logs the payload. PayloadNotCompared: a read
                      reports the payload that is wanted. TokenPerProcess: a read makes the token
                      up, and differently after each restart.
                    enum:
                    - TagsNotSent
                    - TagsNotRead
                    - NotFoundIsAnError
                    - PayloadLogged
                    - PayloadNotCompared
                    - TokenPerProcess
                    type: string
                  observe:
                    description: Observe fires when the external resource is read.
                    properties:
                      delay:
                        anyOf:
                        - type: integer
                        - type: string
                        description: |-
                          Delay is how long to wait before the outcome: a duration up to 24h, such as
                          500ms, 30s or 1h30m.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a duration from 0s to 24h, with a unit,
                            such as 30s
                          rule: type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]{1,9})?(ms|s|m|h)){1,4}$')
                            && duration(self) <= duration('24h')
                      error:
                        description: Error is the cloud-like error that Fail returns.
                          Its text holds this name.
                        enum:
                        - ExpiredCredentials
                        - QuotaExceeded
                        - InvalidConfiguration
                        - NetworkTimeout
                        - AccessDenied
                        - ServiceUnavailable
                        type: string
                      loseID:
                        description: |-
                          LoseID makes a create that fails after the backend has changed return no ID,
                          as when a token expires while the provider waits for the resource.
                        type: boolean
                      message:
                        description: Message is the text of the error that Fail returns,
                          as typed.
                        maxLength: 1024
                        type: string
                      outcome:
                        description: |-
                          Outcome of the call. Succeed, the default: behave. Fail: return an error.
                          Hang: wait until the fault is edited away or upstream's deadline passes.
                          Ignore (create, update, delete): report success and change nothing.
                          NotFound (observe): report that the resource does not exist. Crash
                          (cluster-scoped configs): the provider exits with status 1.
                        enum:
                        - Succeed
                        - Fail
                        - Hang
                        - Ignore
                        - NotFound
                        - Crash
                        type: string
                      times:
                        description: |-
                          Times limits the fault to each resource's first N calls. Unset: always. The
                          count starts again when this fault is edited or the provider restarts.
                        format: int64
                        minimum: 1
                        type: integer
                      when:
                        description: |-
                          When the fault fires on create, update or delete: BeforeApply, the default,
                          or AfterApply, once the backend has changed.
                        enum:
                        - BeforeApply
                        - AfterApply
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - fieldPath: .outcome
                      message: observe takes the outcomes Succeed, Fail, Hang, NotFound
                        and Crash
                      rule: '!has(self.outcome) || self.outcome in [''Succeed'', ''Fail'',
                        ''Hang'', ''NotFound'', ''Crash'']'
                    - fieldPath: .when
                      message: 'observe changes nothing, so leave when out; create,
                        update and delete take when: BeforeApply or AfterApply'
                      rule: '!has(self.when)'
                    - fieldPath: .error
                      message: 'error needs outcome: Fail'
                      rule: '!has(self.error) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .message
                      message: 'message needs outcome: Fail'
                      rule: '!has(self.message) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .times
                      message: 'a crash loses the count, so leave times out, or use
                        outcome: Fail'
                      rule: '!has(self.times) || !has(self.outcome) || self.outcome
                        != ''Crash'''
                    - fieldPath: .when
                      message: 'outcome: Ignore changes nothing, so it needs when:
                        BeforeApply'
                      rule: '!has(self.when) || !has(self.outcome) || self.outcome
                        != ''Ignore'' || self.when == ''BeforeApply'''
                    - fieldPath: .loseID
                      message: 'loseID needs outcome: Fail and when: AfterApply'
                      rule: '!has(self.loseID) || (has(self.outcome) && self.outcome
                        == ''Fail'' && has(self.when) && self.when == ''AfterApply'')'
                  update:
                    description: Update fires when the external resource is updated.
                    properties:
                      delay:
                        anyOf:
                        - type: integer
                        - type: string
                        description: |-
                          Delay is how long to wait before the outcome: a duration up to 24h, such as
                          500ms, 30s or 1h30m.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a duration from 0s to 24h, with a unit,
                            such as 30s
                          rule: type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]{1,9})?(ms|s|m|h)){1,4}$')
                            && duration(self) <= duration('24h')
                      error:
                        description: Error is the cloud-like error that Fail returns.
                          Its text holds this name.
                        enum:
                        - ExpiredCredentials
                        - QuotaExceeded
                        - InvalidConfiguration
                        - NetworkTimeout
                        - AccessDenied
                        - ServiceUnavailable
                        type: string
                      loseID:
                        description: |-
                          LoseID makes a create that fails after the backend has changed return no ID,
                          as when a token expires while the provider waits for the resource.
                        type: boolean
                      message:
                        description: Message is the text of the error that Fail returns,
                          as typed.
                        maxLength: 1024
                        type: string
                      outcome:
                        description: |-
                          Outcome of the call. Succeed, the default: behave. Fail: return an error.
                          Hang: wait until the fault is edited away or upstream's deadline passes.
                          Ignore (create, update, delete): report success and change nothing.
                          NotFound (observe): report that the resource does not exist. Crash
                          (cluster-scoped configs): the provider exits with status 1.
                        enum:
                        - Succeed
                        - Fail
                        - Hang
                        - Ignore
                        - NotFound
                        - Crash
                        type: string
                      times:
                        description: |-
                          Times limits the fault to each resource's first N calls. Unset: always. The
                          count starts again when this fault is edited or the provider restarts.
                        format: int64
                        minimum: 1
                        type: integer
                      when:
                        description: |-
                          When the fault fires on create, update or delete: BeforeApply, the default,
                          or AfterApply, once the backend has changed.
                        enum:
                        - BeforeApply
                        - AfterApply
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - fieldPath: .outcome
                      message: update takes the outcomes Succeed, Fail, Hang, Ignore
                        and Crash
                      rule: '!has(self.outcome) || self.outcome in [''Succeed'', ''Fail'',
                        ''Hang'', ''Ignore'', ''Crash'']'
                    - fieldPath: .loseID
                      message: only a create returns an ID, so leave loseID out
                      rule: '!has(self.loseID)'
                    - fieldPath: .error
                      message: 'error needs outcome: Fail'
                      rule: '!has(self.error) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .message
                      message: 'message needs outcome: Fail'
                      rule: '!has(self.message) || (has(self.outcome) && self.outcome
                        == ''Fail'')'
                    - fieldPath: .times
                      message: 'a crash loses the count, so leave times out, or use
                        outcome: Fail'
                      rule: '!has(self.times) || !has(self.outcome) || self.outcome
                        != ''Crash'''
                    - fieldPath: .when
                      message: 'outcome: Ignore changes nothing, so it needs when:
                        BeforeApply'
                      rule: '!has(self.when) || !has(self.outcome) || self.outcome
                        != ''Ignore'' || self.when == ''BeforeApply'''
                    - fieldPath: .loseID
                      message: 'loseID needs outcome: Fail and when: AfterApply'
                      rule: '!has(self.loseID) || (has(self.outcome) && self.outcome
                        == ''Fail'' && has(self.when) && self.when == ''AfterApply'')'
                type: object
              pausedMessage:
                default: Stock
                description: |-
                  PausedMessage chooses what a paused resource says. Stock: no message.
                  Explicit: Synced names the cause, and says that deletion waits too.
                enum:
                - Stock
                - Explicit
                type: string
              track:
                default: Stock
                description: |-
                  Track chooses how Connect records the ProviderConfigUsage. Stock: as the
                  linked crossplane-runtime does. Unfixed: any error fails Connect, as in
                  v2.4. Fixed: a NamespaceTerminating refusal is ignored for a resource that
                  is being deleted. FixedUnguarded: it is ignored for any resource.
                  SkipWhenDeleted: no usage is recorded for a resource that is being deleted.
                enum:
                - Stock
                - Unfixed
                - Fixed
                - FixedUnguarded
                - SkipWhenDeleted
                type: string
              usageFinalizer:
                description: |-
                  UsageFinalizer says whether the usage carries the finalizer that
                  crossplane-runtime v2.5 added. Unset: as the linked runtime does when track
                  is Stock, otherwise false.
                type: boolean
            type: object
            x-kubernetes-validations:
            - fieldPath: .faults.connect.outcome
              message: Crash hits every tenant, so it needs a ClusterProviderConfig;
                here use Fail or Hang
              rule: self.?faults.?connect.?outcome.orValue('') != 'Crash'
            - fieldPath: .faults.observe.outcome
              message: Crash hits every tenant, so it needs a ClusterProviderConfig;
                here use Fail or Hang
              rule: self.?faults.?observe.?outcome.orValue('') != 'Crash'
            - fieldPath: .faults.create.outcome
              message: Crash hits every tenant, so it needs a ClusterProviderConfig;
                here use Fail or Hang
              rule: self.?faults.?create.?outcome.orValue('') != 'Crash'
            - fieldPath: .faults.update.outcome
              message: Crash hits every tenant, so it needs a ClusterProviderConfig;
                here use Fail or Hang
              rule: self.?faults.?update.?outcome.orValue('') != 'Crash'
            - fieldPath: .faults.delete.outcome
              message: Crash hits every tenant, so it needs a ClusterProviderConfig;
                here use Fail or Hang
              rule: self.?faults.?delete.?outcome.orValue('') != 'Crash'
          status:
            description: ProviderConfigStatus says how many resources use a config.
            properties:
              conditions:
                description: Conditions of the resource.
                items:
                  description: A Condition that may apply to a resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        LastTransitionTime is the last time this condition transitioned from one
                        status to another.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        A Message containing details about this condition's last transition from
                        one status to another, if any.
                      type: string
                    observedGeneration:
                      description: |-
                        ObservedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      type: integer
                    reason:
                      description: A Reason for this condition's last transition from
                        one status to another.
                      type: string
                    status:
                      description: Status of this condition; is it currently True,
                        False, or Unknown?
                      type: string
                    type:
                      description: |-
                        Type of this condition. At most one of each condition type may apply to
                        a resource at any point in time.
                      type: string
                  required:
                  - lastTransitionTime
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              users:
                description: Users of this provider configuration.
                format: int64
                type: integer
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
