# Core's composites, claims, XRDs, operations and usages, and the common functions.
- id: composed-kind-forbidden
  from: kubernetes
  of: [composite, operation, usage]
  match: ['User "<user>" cannot <verb> resource "<resource>" in API group "<group>"']
  unless: [returned a fatal result]
  means: Crossplane itself has no right to <verb> <resource> in the API group "<group>"
  look: [rbac-manager]
  cure: >-
    Apply this ClusterRole, which Kubernetes adds to Crossplane's own by its label. Crossplane gets the rights on the kinds
    of providers and XRDs from its RBAC manager, and on few others. No cloud and no config is involved.
  edit: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: crossplane-<resource>
      labels: {rbac.crossplane.io/aggregate-to-crossplane: "true"}
    rules:
    - {apiGroups: ["<group>"], resources: [<resource>], verbs: ["*"]}
- id: composed-kind-denied
  from: core
  of: [composite, operation]
  match: ['is not allowed to [<>] resource <resource>/']
  means: Crossplane itself lacks rights on <resource>
  look: [rbac-manager]
  cure: >-
    Apply a ClusterRole with all verbs on that resource and its API group, and with the label
    rbac.crossplane.io/aggregate-to-crossplane: "true". No cloud and no config is involved.
- id: composed-kind-unwatchable
  from: kubernetes
  of: [composite, operation]
  match: ['failed waiting for <>Informer to sync']
  means: Crossplane cannot list and watch a kind that it composes or requires, which most often means that it has no rights on that kind
  look: [rbac-manager]
  cure: Apply a ClusterRole for <foreignKinds|that kind>, as below. If Crossplane has the rights already, check that kubectl can list the kind, since a conversion webhook that is down has the same effect.
  edit: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: crossplane-<foreignName|composed>
      labels: {rbac.crossplane.io/aggregate-to-crossplane: "true"}
    rules:
    <foreignRules|- {apiGroups: [GROUP], resources: [PLURAL], verbs: ["*"]}>
- id: role-escalation
  from: kubernetes
  match: ['is attempting to grant RBAC permissions not currently held']
  means: A Role or a binding would grant rights that its creator does not have
  cure: Give the ServiceAccount in the error those rights, or the verbs bind and escalate on roles. For Crossplane itself, use a ClusterRole with the label rbac.crossplane.io/aggregate-to-crossplane.
- id: no-composition
  from: core
  of: [composite]
  match: ['no compatible Compositions found']
  means: No Composition is for this kind and version and has the labels of its compositionSelector
  look: [compositions]
  cure: Apply a Composition whose compositeTypeRef has this kind and the XRD's referenceable version, or mend the selector.
- id: composition-incompatible
  from: core
  of: [composite]
  match: ['referenced composition is not compatible with this composite resource']
  means: The compositeTypeRef of <composition> is not this composite's kind and version
  look: [compositions]
  cure: >-
    A Composition must name the XRD's referenceable version. compositeTypeRef cannot be changed, so apply a new Composition
    for this kind and version, and name it in compositionRef. If the XRD's versions have only just changed, restart Crossplane's pod.
- id: no-revision
  from: core
  of: [composite]
  match: ['no compatible CompositionRevisions found']
  means: <composition> has no revision that it controls and that has the labels of the compositionRevisionSelector
  look: [revisions]
  cure: >-
    Mend the selector, or put its labels on the Composition, which makes a revision with them. With no selector, the
    revisions have lost their owner, as after a restore: change a label of the Composition, and look at its events.
- id: revision-gone
  from: core
  of: [composite]
  match: ['cannot get CompositionRevision']
  and: [not found]
  means: The composite is pinned to a CompositionRevision that does not exist
  look: [revisions]
  cure: Name one that exists in compositionRevisionRef, or set compositionUpdatePolicy to Automatic. Either deletes each composed resource that the new revision lacks.
- id: function-lacks-capability
  from: core
  of: [composite, operation]
  match: ['function "<function>" (active revision "<>") is missing required capabilities: <capability>']
  means: The package of the function <function> does not declare the capability <capability>
  cure: Upgrade the function to a version that declares it, or use another. For your own, add it to spec.capabilities in crossplane.yaml, and build the package again.
- id: pipeline-unchecked
  from: core
  of: [composite, operation]
  match: ['pipeline status unknown']
  means: Crossplane has not checked the pipeline of the CompositionRevision
  retry: true
  harmless: true
  look: [revisions]
  cure: Wait a moment. If it lasts, the revision may be from Crossplane v1 with mode Resources, or Crossplane's CRDs older than its pod. Convert the Composition to a pipeline, and move the composite to the new revision.
- id: function-not-active
  from: core
  of: [composite, operation]
  match: ['Function "<function>"<>cannot find an active FunctionRevision']
  means: No function named <function> is installed and active
  look: [functions]
  cure: Install a Function with exactly that name, or put the name of the one that is installed into functionRef.
- id: function-has-no-endpoint
  from: core
  of: [composite, operation]
  match: ['active FunctionRevision "<revision>" has an empty status.endpoint']
  means: The function's revision <revision> has not been started
  retry: true
  cure: Wait if it has only just been installed. Else run `repro explain functionrevision/<revision>`.
- id: function-message-too-large
  from: grpc
  of: [composite, operation]
  match: ['cannot run Function "<function>"<>message larger than max', 'message larger than max']
  means: The request to <function|a function>, or its answer, is larger than gRPC's limit
  look: [function]
  cure: >-
    Give <function|the function> the argument --max-recv-message-size (in MB), in a DeploymentRuntimeConfig that its
    runtimeConfigRef names. An older version lacks that flag and exits on it, so upgrade the function first. Each other
    step may need the same. If the error stays, compose and require fewer objects in one composite.
- id: function-certificate
  from: grpc
  of: [composite, operation]
  match: ['authentication handshake failed', 'tls: bad certificate', 'tls: expired certificate']
  unless: [returned a fatal result]
  means: Crossplane and the function do not trust each other's certificates
  cure: >-
    Delete the function's Secret NAME-tls-server in Crossplane's namespace, which Crossplane makes again, and restart the
    function's pod and Crossplane's. Check too that the function does not run with --insecure, and that no mesh ends its TLS.
- id: function-unreachable
  from: core
  of: [composite, operation]
  match: ['cannot run Function "<function>"']
  and: ['code = Unavailable', 'code = DeadlineExceeded', 'code = Canceled']
  means: Crossplane gets no answer from the function <function>
  look: [function]
  retry: true
  cure: >-
    Look at the function's pod and log. If it is healthy, let Crossplane's pod reach the function's Service on port 9443:
    look at NetworkPolicies, at a mesh's sidecar, and at HTTPS_PROXY in Crossplane's pod, whose NO_PROXY must have
    .crossplane-system. If it is only slow, give it more CPU or replicas.
- id: function-wrong-protocol
  from: core
  of: [composite, operation]
  match: ['cannot run Function "<function>"']
  and: ['code = Unimplemented']
  means: The function <function> does not serve the version of the protocol that Crossplane calls
  cure: Upgrade the function, or Crossplane.
- id: requirements-unstable
  from: core
  of: [composite, operation]
  match: ["requirements didn't stabilize after the maximum number of iterations"]
  means: A function asks for other resources each time that it is called
  cure: In <composition>, make the step ask for the same resources at each call. Its selectors must not depend on the time, on random values, or on a long chain of what it has fetched.
- id: step-credentials-missing
  from: core
  of: [composite, operation]
  match: ['pipeline step "<step>" credential "<name>" from Secret']
  means: The Secret for the credential <name> of the step <step> cannot be read
  cure: Create the Secret that the step's credentials name, in that namespace, or mend its secretRef.
- id: step-credentials-unnamed
  from: functions
  of: [composite, operation]
  match: ['<name>: credential not found']
  means: A function asks for the credential <name>, which its step does not pass to it
  look: [function]
  cure: In <composition>, add an entry named <name> to that step's credentials, with the source Secret and a secretRef.
- id: composed-cluster-scoped
  from: core
  of: [composite]
  match: ['cannot apply cluster scoped composed resource "<name>" (a <kind> named']
  means: A namespaced composite cannot compose the cluster-scoped <kind> "<name>"
  cure: >-
    In <composition>, use the kind's namespaced API, whose group has .m. in it, as s3.aws.m.upbound.io. If there is none,
    wrap the object in a namespaced Object of provider-kubernetes, or use an XRD with the scope Cluster, which must be a new XRD.
- id: composed-namespace-overridden
  from: core
  of: [composite]
  match: ['cannot create composed resource "<name>" in namespace "<wanted>", using XR namespace']
  means: A namespaced composite composes only in its own namespace, so "<name>" is not in <wanted>
  cure: Drop metadata.namespace from that resource in <composition>. To write to another namespace, use an XRD with the scope Cluster, or an Object of provider-kubernetes.
- id: composed-namespace-missing
  from: kubernetes
  of: [composite]
  match: ['an empty namespace may not be set']
  means: A composed resource, or a Secret that one names, has no namespace, or its scope does not fit the composite's
  cure: In <composition>, set metadata.namespace on each namespaced resource of a cluster-scoped composite. A namespaced composite must compose only namespaced kinds, whose groups have .m. in them.
- id: composed-name-invalid
  from: core
  of: [composite]
  match: ['composed resource "<name>" because it has an invalid name "<invalid>"']
  means: The name "<invalid>" of the composed resource "<name>" is not a valid Kubernetes name
  cure: In <composition>, give it a metadata.name of lower-case letters, digits, dots and hyphens. The name in the cloud goes in the annotation crossplane.io/external-name.
- id: composed-kind-changed
  from: core
  of: [composite]
  match: ['cannot change the kind of a composed resource from']
  means: The Composition now has another kind under the name of a resource that it has composed already
  cure: Put the kind back in <composition>. Or give the new resource another name there, which makes Crossplane delete the old one, with its external resource unless its policies keep that.
- id: composed-unnamed
  from: core
  of: [composite]
  match: ['encountered composed resource without required']
  means: An object in the composite's resourceRefs lacks the annotation crossplane.io/composition-resource-name
  cure: Put the annotation back on that object, with its name in <composition>. With any other name, Crossplane deletes the object.
- id: composed-by-another
  from: kubernetes
  of: [composite]
  match: ['Only one reference can have Controller set to true', 'is already controlled by', 'refusing to delete composed resource']
  means: Another composite controls an object that has the name which this one composes
  cure: In <composition>, derive the resource's metadata.name from the composite's, or leave it out. Compose what is shared only once, and refer to it from the others.
- id: composite-status-undeclared
  from: core
  of: [composite]
  match: ['cannot apply composite resource status']
  and: ['<field>: field not declared in schema']
  means: A function writes <field> to the composite, and the XRD's schema does not have that field
  cure: Add it to the schema in <definition>, or mend the path in <composition>.
- id: composite-status-invalid
  from: core
  of: [composite]
  match: ['cannot apply composite resource status']
  and: ['is invalid', 'typed patch object']
  broad: true
  means: What a function writes to the composite's status does not fit the XRD's schema
  cure: Make the value in <composition> and its type in <definition> agree. A template that has no value yet must leave the field out.
- id: composed-namespaced
  from: kubernetes
  of: [composite]
  match: ['.spec.resourceRefs[<>].namespace: field not declared in schema']
  means: <composition> composes an object with a namespace, which a composite in the style of Crossplane v1 cannot do
  cure: >-
    Wrap that object in an Object of provider-kubernetes, or drop metadata.namespace if its kind is cluster-scoped. On
    Crossplane v2, a new XRD with the scope Namespaced or Cluster can compose it directly. Crossplane writes resourceRefs
    itself, so no change of the XRD's schema helps.
- id: composed-kind-unset
  from: kubernetes
  of: [composite]
  match: ['resourceRefs[<>].<field>: Required value']
  means: <composition> composes an object that has no <field>
  cure: Give each composed resource an apiVersion and a kind. Look for a template that prints an empty document, and for a resource with no base.
- id: composite-invalid
  from: core
  of: [composite]
  match:
  - cannot add composite resource finalizer
  - cannot remove composite resource finalizer
  - cannot update composite resource
  - cannot update composed resource references
  - cannot bind and sync claim with composite resource
  and: ['is invalid: ', field not declared in schema]
  unless: ['must be no more than 63', 'resourceRefs[', 'is invalid: metadata.']
  means: The API server refuses the composite or its claim, probably since the XRD's schema has changed since it was stored
  cure: Mend the field that the error names in the claim or the composite, or make it optional or give it a default in <definition>. A required field under status must go from the schema.
- id: composed-copy-of-observed
  from: kubernetes
  of: [composite, operation]
  match: ['metadata.managedFields must be nil', 'resourceVersion should not be set']
  means: A function returns an observed object as it is, with the fields that only the API server sets
  cure: In <composition>, build the desired object from only the fields that you want to set.
- id: list-has-duplicates
  from: kubernetes
  of: [managed, composite, operation, definition]
  match: ['duplicate entries for key', 'Duplicate value: ']
  means: A list whose items must differ has one twice
  cure: Remove the duplicate that the error names from <template>. If a patch appends to the list, have it replace the list.
- id: name-empty
  from: kubernetes
  of: [managed, composite, operation]
  match: ['resource name may not be empty', 'name or generateName is required']
  means: An object, or a reference to one, has an empty name
  look: [patches]
  cure: Set the name in <template>. If a patch or a template fills it in, its source has no value yet, so make that patch Required.
- id: field-undeclared
  from: kubernetes
  of: [managed, composite, operation, definition]
  match: ['<field>: field not declared in schema', 'unknown field "<field>"']
  unless: [function input, Function input, 'json: unknown field', 'proto:', returned a fatal result]
  means: The field <field> is not in the schema of the kind and version that it is written to
  cure: >-
    Mend or remove the field in <template>; `kubectl explain` lists those that the version has. If the field is new, upgrade the
    provider. The namespaced kinds of v2 have no namespace in a reference to a Secret, and no deletionPolicy: in place of
    Orphan, leave Delete out of managementPolicies.
- id: field-type-wrong
  from: kubernetes
  of: [managed, composite, operation, definition]
  match: ['<field>: expected <type>, got', '<field> in body must be of type <type>']
  and: ['typed patch object', 'typed live object', 'to smd typed', 'in body must be', 'is invalid']
  means: The field <field> must be of the type <type>
  cure: >-
    Mend the value in <template>. Quote a number or a boolean that is to be a string. A block is a list of one in some API
    versions and an object in others, so check the apiVersion too.
- id: kind-not-served
  from: kubernetes
  match: ['no matches for kind "<kind>" in version "<version>"', 'no matches for kind "<kind>" in group "<version>"']
  means: The cluster that it writes to does not serve the kind <kind> in <version>
  look: [kind]
  cure: Install the provider, the XRD or the CRD that has this kind, or mend the apiVersion and the kind in <template>. `kubectl api-resources` lists what is served.
- id: group-not-served
  from: kubernetes
  match:
  - 'unable to retrieve the complete list of server APIs: <version>: the server could not find'
  - 'unable to retrieve the complete list of server APIs: <version>: no matches for'
  - 'failed to find API group "<version>"'
  means: The cluster that it writes to does not serve <version>
  look: [kind]
  cure: Install the provider, the XRD or the CRD that has it, or mend the apiVersion in <template>. `kubectl api-resources` lists what is served.
- id: composed-field-required
  from: kubernetes
  of: [composite]
  match: ['<field> is a required parameter', '<field>: Required value']
  means: The API server refuses an object that lacks <field>
  look: [patches]
  cure: >-
    Set it in <composition>. If a patch should set it, its source has no value, and such a patch is skipped in silence: mend the path, or give the field a
    default in <definition>. If the value comes later, set policy.fromFieldPath to Required, so that the object waits for it.
- id: field-immutable
  from: kubernetes
  of: [composite, managed]
  match: ['field is immutable', 'is immutable after creation', 'updates to statefulset spec for fields other than', 'Value is immutable']
  means: The API server refuses a change of a field that cannot be changed
  cure: Put the field that the error names back in <template>. To get the new value, give the object a new name, which replaces it and loses what it holds.
- id: claim-bound-elsewhere
  from: core
  of: [composite]
  match: ['refusing to operate on composite resource "<name>" that is not bound to this claim']
  means: The claim names the composite <name>, which belongs to another claim
  cure: If the claim was copied from another, remove spec.resourceRef from its manifest, and it gets a composite of its own. If it was moved or renamed, set the composite's spec.claimRef to it.
- id: claim-secret-taken
  from: core
  of: [composite]
  match: ['cannot establish control of existing connection secret']
  means: The composite's connection Secret belongs to something else, so it is not copied to the claim
  look: [connection-secret]
  cure: Give the composite and each composed resource a Secret name of its own. After a restore, set the Secret's owner reference to the composite's new UID.
- id: claim-secret-missing
  from: core
  of: [composite]
  match: ["cannot get composite resource's connection secret"]
  means: The composite has not written the connection Secret that the claim is to get
  look: [connection-secret]
  cure: Set writeConnectionSecretsToNamespace in <composition> to a namespace that exists, and have a step publish connectionDetails.
- id: environment-missing
  from: function-environment-configs
  of: [composite]
  match: ['Required environment config "<name>" not found', 'EnvironmentConfig<>"<name>" not found', 'Required extra resource "<name>" not found', 'expected 1 extra resource', 'expected at least <>extra resources', 'only 1 EnvironmentConfig can be selected', 'expected exactly one<>resource']
  means: A step needs an EnvironmentConfig or another resource, and its name or selector does not match the right number
  look: [environment]
  cure: Create what the step asks for, or mend its reference or labels in <composition>. A selector in the mode Single must match exactly one. If it may be absent, set policy.resolution to Optional.
- id: required-patch-empty
  from: function-patch-and-transform
  of: [composite]
  match: ['not adding new composed resource "<name>" to desired state because', 'cannot render <>composed resource "<name>"<>no such field']
  means: The resource "<name>" is not composed or not patched, since a Required patch finds no value at its fromFieldPath
  look: [patches]
  retry: true
  cure: Give the composite or the environment that field, or mend the path in <composition>. If another resource fills it in through the status, that field must be in the schema of <definition>.
- id: transform-key-missing
  from: function-patch-and-transform
  of: [composite]
  match: ['key <key> is not found in map']
  means: A map transform has no entry for the value <key>
  cure: Add <key> to that map in <composition>, or give the composite a value that the map has.
- id: transform-failed
  from: core-v1
  of: [composite]
  match: ['transform at index <> returned error']
  means: A transform in a patch cannot take the value that it gets
  cure: In <composition>, mend the transform that the error counts to, from 0. A convert transform before it can give it the type that it needs.
- id: function-input-invalid
  from: functions
  of: [composite, operation]
  match: ['invalid Function input', 'cannot get Function input', 'cannot get function input']
  means: A step's input does not fit what its function takes
  look: [function]
  cure: >-
    Mend the field that the error names in that step of <composition>. function-patch-and-transform needs a name for each resource and
    connection detail, and a type for each string or math transform. If the field is new, upgrade the function.
- id: template-nil
  from: function-go-templating
  of: [composite, operation]
  match: ['nil pointer evaluating', 'index of untyped nil', 'index of nil pointer', 'map has no entry for key', 'invalid value; expected', 'wrong type for value']
  means: A template probably reads a value that is not there, such as an optional field, or the status of a resource that is not composed yet
  cure: In <composition>, guard the expression that the error quotes with `with`, `if` or `dig`, or give the field a default in <definition>. At the first call nothing is observed yet.
- id: template-unnamed-resource
  from: function-go-templating
  of: [composite]
  match: ['template is missing required "gotemplating.fn.crossplane.io/composition-resource-name"']
  means: A resource in the template has no name for the Composition
  cure: In <composition>, give each resource the annotation gotemplating.fn.crossplane.io/composition-resource-name, with a value of its own.
- id: template-broken
  from: function-go-templating
  of: [composite, operation]
  match: ['cannot parse the provided templates', 'cannot execute template', 'cannot decode manifest', 'error converting YAML to JSON']
  means: A template cannot be run, or what it prints is not valid YAML
  cure: Mend the line that the error names in <composition>. Look for a wrong indentation, a missing ---, or a {{- that swallows a line break. `crossplane render` shows the output.
- id: composition-invalid
  from: core-v1
  of: [composite]
  match: ['refusing to use invalid Composition', 'cannot find PatchSet by name']
  means: The Composition is not valid
  cure: Mend what the error names in <composition>.
- id: schema-too-costly
  from: kubernetes
  of: [definition, package]
  match: ['estimated rule cost exceeds budget', 'exceeds budget by factor']
  means: The API server refuses the CRD, since a CEL rule in the schema could cost too much
  cure: In the XRD's schema, add maxItems to each list, maxProperties to each map and maxLength to each string that the rule reads, at the path in the error. Or simplify the rule.
- id: stored-version-dropped
  from: kubernetes
  of: [package, definition]
  match: ['status.storedVersions<>must appear in spec.versions', 'status.storedVersions<>missing from spec.versions']
  means: The new CRD drops an API version in which objects may still be stored
  cure: >-
    Go back to a version of the package or the XRD that has both API versions. Write each object again, so that it is stored
    in the new one, take the old one out of the CRD's status.storedVersions, and then upgrade. Do not delete the CRD, since each of its objects would go too.
- id: no-storage-version
  from: kubernetes
  of: [definition]
  match: ['must have exactly one version marked as storage version']
  means: The XRD does not have exactly one referenceable version
  cure: 'Set referenceable: true and served: true on exactly one of its versions.'
- id: definition-misnamed
  from: kubernetes
  of: [definition]
  match: ['must be spec.names.plural+"."+spec.group']
  means: The XRD's name is not its plural, a dot and its group
  cure: Apply the XRD under the name PLURAL.GROUP. This one has no CRD, so nothing goes with it when you remove it.
- id: claim-names-conflict
  from: runtime
  of: [definition]
  match: ['conflicts with composite resource name']
  means: The XRD's claimNames are the same as its names
  cure: Give the composite and the claim different kinds and plurals, as XDatabase and Database.
- id: schema-missing
  from: runtime
  of: [definition]
  match: ['custom resource validation cannot be nil', 'cannot parse validation schema']
  means: A version of the XRD has no schema, or one that cannot be parsed
  cure: Give each version a schema.openAPIV3Schema. Check its indentation, and that required is a list and properties a map.
- id: schema-invalid
  from: core
  of: [definition]
  match: ['cannot apply rendered composite resource']
  and: [is invalid]
  means: The API server refuses the CRD that is made from this XRD, so the kind is not served, or keeps its old schema
  cure: Mend the XRD at the path that the error names. Each field needs a type, each list needs items, and a default must fit its schema. The scope and the names cannot be changed.
- id: operation-gave-up
  from: core
  of: [operation]
  match: ['failure limit of <> reached']
  broad: true
  means: The Operation has failed as often as its retryLimit allows, and is never run again
  cure: Its events, or Crossplane's log, have the error. Cure that, and create a new Operation.
- id: schedule-invalid
  from: core
  of: [operation]
  match: ['cannot parse cron schedule']
  means: The schedule is no cron expression
  cure: Write spec.schedule with five fields, such as "0 2 * * *".
- id: usage-unresolved
  from: core
  of: [usage]
  match: ['found matching labels', 'cannot get used', 'cannot get using', 'no selector defined for resolving']
  unless: ['context deadline exceeded', 'connection refused', 'conversion webhook']
  means: The Usage cannot find the object that it protects, or its user, so it protects nothing
  cure: Mend the apiVersion, the kind and the name or the labels in spec.of and spec.by. With matchControllerRef, the same composite must compose the Usage and the object.
- id: protected-by-usage
  from: core
  match: ['This resource is in-use by']
  means: A Usage protects an object that is to be deleted
  cure: This protection works as designed. If the object may go, end the use and remove the Usage. Delete the user that the error names only if that is to go too.
- id: function-fatal
  from: core
  of: [composite, operation]
  match: ['pipeline step "<step>" returned a fatal result']
  broad: true
  means: The step <step> of <composition> has stopped the pipeline with the error below
  look: [function]
  cure: The words are the function's own. Mend that step's input, or the field of the composite that they name. `crossplane render` shows the same error on your machine.
- id: composed-invalid
  from: kubernetes
  of: [composite]
  match: ['is invalid: ']
  broad: true
  means: The API server refuses an object that is written for it
  look: [patches]
  cure: Mend the field that the error names, in <composition> or in the value that the composite gives it.
- id: error-in-events
  from: core
  of: [composite]
  match: ['some resources were invalid, check events', 'Unsynced resources: ']
  broad: true
  means: A composed resource could not be applied, and only a Warning event says why
  cure: No such event was read. Annotate the composite so that it is reconciled, and ask again, with its events in the input if that is a dump.
