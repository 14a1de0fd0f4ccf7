# crossplane-runtime's managed reconciler, which each provider has.
- id: policies-disabled
  from: runtime
  of: [managed]
  match: ['is set to a non-default value but the feature is not enabled']
  means: The resource sets managementPolicies, but its controller runs without that feature
  look: [runtime]
  cure: >-
    Add the argument --enable-management-policies to the container package-runtime in <runtimeConfig>. If the provider
    has no such flag, or ignores it for this kind, upgrade it. Do not drop the policies of a resource that is only to
    be observed: the provider would then change it, and delete it.
- id: policies-unsupported
  from: runtime
  of: [managed]
  match: ['is set to a value(<>) which is not supported']
  means: The provider does not take this combination of managementPolicies
  cure: >-
    Use a combination that the provider supports, such as ["*"], [Observe], or [Observe, Create, Update,
    LateInitialize] to keep the external resource. Each needs Observe, and "*" stands alone. A newer provider takes more.
- id: observed-absent
  from: runtime
  of: [managed]
  match: ['external resource does not exist']
  means: The resource may only observe, and the provider finds nothing under the external name <externalName|that it has>
  look: [external-name, config]
  cure: >-
    Set the annotation crossplane.io/external-name to the ID that the provider's docs give for an import, which is often
    not the name. Check the region, project or parent in spec.forProvider too, since the lookup uses them, and that
    <config> is for the right account.
- id: config-not-found
  from: runtime
  of: [managed]
  match: ['ProviderConfig<>"<name>" not found']
  unless: [ProviderConfigUsage]
  broad: true
  means: The provider finds no config named <name>
  cure: >-
    Create that config in the API group that the error names, or name one that exists in spec.providerConfigRef. A
    resource with no providerConfigRef uses the one named default.
- id: family-missing
  from: kubernetes
  of: [managed]
  match:
  - 'no matches for kind "ProviderConfig'
  - 'no matches for kind "ClusterProviderConfig'
  - 'resource "providerconfig<>" in API group'
  - 'resource "clusterproviderconfigs" in API group'
  unless: ['cannot get object', 'cannot create object', 'cannot apply object', 'failed to install release', 'failed to upgrade release']
  means: The provider cannot read the kinds of its configs, which in a family come from the family's own package
  look: [runtime, rbac-manager]
  cure: >-
    Install the family's package, such as provider-family-aws, at this provider's version and from the same registry and
    organisation. Crossplane's RBAC manager shares rights only within those.
- id: creation-unknown
  from: runtime
  of: [managed]
  match: ['cannot determine creation result']
  broad: true
  means: The provider stopped during a create, and does nothing until it is told what that made
  cure: >-
    Look in the cloud. If it made something, set crossplane.io/external-name to that. Only then remove the annotation
    crossplane.io/external-create-pending.
- id: config-unnamed
  from: runtime
  of: [managed]
  match: ['managed resource does not reference a ProviderConfig', 'managed resource ProviderConfig reference has no Kind']
  means: The resource's providerConfigRef is incomplete
  cure: Give spec.providerConfigRef a name and, in a namespaced resource, the kind ProviderConfig or ClusterProviderConfig.
- id: credentials-unnamed
  from: runtime
  of: [managed]
  match:
  - cannot extract from secret key when none specified
  - cannot extract from environment variable when none specified
  - cannot extract from filesystem when no path specified
  means: The config names a source of credentials, but not where in it they are
  look: [credentials]
  cure: In <config>, add what goes with the source. Secret needs secretRef with a namespace, a name and a key; Environment needs env.name; Filesystem needs fs.path.
- id: credentials-source-unsupported
  from: runtime
  of: [managed]
  match: ['no extraction handler registered for source: <source>']
  means: This provider cannot take credentials from the source <source>, though its config's schema allows that
  look: [credentials]
  cure: In <config>, use the source Secret with a secretRef, or another source that the provider's docs show. A newer provider may have this one.
- id: credentials-forbidden
  from: runtime
  of: [managed]
  match: ['cannot get credentials secret']
  and: ['is forbidden', 'failed waiting for']
  means: The provider may not read the Secret with its credentials
  look: [identity, rbac-manager]
  cure: Let <account|the provider's ServiceAccount> get, list and watch Secrets. Crossplane's RBAC manager grants that, if it runs.
- id: credentials-not-found
  from: runtime
  of: [managed]
  match: ['cannot get credentials secret']
  and: ['"<name>" not found']
  means: The Secret <name>, which the config names for its credentials, does not exist where the provider looks
  look: [credentials]
  cure: Create that Secret, or mend secretRef in <config>. A namespaced ProviderConfig reads only Secrets of its own namespace.
- id: connection-secret-taken
  from: runtime
  of: [managed, composite]
  match: ['existing secret is not controlled by UID', 'refusing to modify uncontrolled secret of type']
  means: The connection Secret exists already, and belongs to something else
  look: [connection-secret]
  cure: >-
    Give this object a name of its own in writeConnectionSecretToRef; in a Composition, derive it from the composite's
    UID. If the Secret is left from an earlier object or a restored backup, save its values and delete it: a password
    that was made only once may be nowhere else.
- id: connection-namespace-missing
  from: runtime
  of: [managed, composite]
  match: ['cannot create or update connection secret']
  and: ['namespaces "<name>" not found', 'an empty namespace may not be set']
  means: The namespace of the connection Secret does not exist, or is not given
  cure: Create the namespace <name|that is meant>, or name one that exists in writeConnectionSecretToRef.
- id: object-has-another-controller
  from: runtime
  match: ['existing object is not controlled by UID']
  means: An object that this one should control belongs to another, or to an earlier object with another UID
  cure: >-
    Look at the ownerReferences of the object that the error names. If they name another live owner, give one of the two
    objects another name. If they name an owner that is gone, as after a restore, remove that reference. Do not delete a
    CRD or an XRD for this, since each of its objects would go too.
- id: selector-not-matched
  from: runtime
  of: [managed, usage]
  match: ['no resources matched selector']
  broad: true
  means: A selector in the spec matches nothing
  cure: Give the resource that is meant the selector's labels. With matchControllerRef, the same composite must compose both.
- id: reference-kind-inactive
  from: runtime
  of: [managed]
  match: ['cannot resolve references']
  and: ['no matches for kind "<kind>"', 'failed to get API group resources', 'failed waiting for', 'is forbidden']
  means: A reference is to a kind that this provider cannot read
  look: [rbac-manager]
  cure: >-
    Install the provider of the family that has <kind|that kind>, at the same version and from the same registry and
    organisation, and activate its ManagedResourceDefinition. Or give the value itself, in place of the reference.
- id: field-path-absent
  from: runtime
  of: [managed]
  match: ['<path>: no such field']
  unless: [cannot resolve references]
  broad: true
  means: The provider reads the field <path>, which its object does not have
  cure: Check the path against the object that it is read from, with kubectl get -o yaml. If a controller fills it in later, wait for that.
