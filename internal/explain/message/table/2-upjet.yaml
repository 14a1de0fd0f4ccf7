# upjet, and the Terraform providers that it runs.
- id: immutable-field
  from: upjet
  of: [managed]
  match: ['cannot change the value of the argument "<field>" from "<old>" to "<new>"', 'cannot change the value of the argument "<field>"']
  means: <field:spec> cannot be changed in place, and the provider never replaces an external resource
  look: [replacement]
  cure: >-
    Put <field:spec> back to "<old|its old value>" in <manifest>. If you never changed it, write the value just as
    status.atProvider has it. To get "<new|the new value>", make a second resource and delete this one, which destroys its external resource.
- id: replacement-needed
  from: upjet
  of: [managed]
  match:
  - 'diff contains fields that require resource replacement'
  - 'refuse to update the external resource because the following update requires replacing it'
  means: The spec differs from the cloud in a field that cannot be changed in place, and the provider never replaces an external resource
  look: [drift]
  cure: >-
    In <manifest>, give the field that the error names the value that status.atProvider has. To get the new value, make a
    second resource and delete this one, which destroys its external resource.
- id: update-unsupported
  from: terraform
  of: [managed]
  match: ["doesn't support update"]
  means: The provider sees a difference between the spec and the cloud, and this kind has no update at all
  look: [drift]
  cure: >-
    In <manifest>, give each field the value that status.atProvider has. If none differs, the provider sees a difference that is not
    there: upgrade it, or leave Update out of managementPolicies. To get a new value, make a second resource.
- id: replacement-prevented
  from: terraform
  of: [managed]
  match: ['lifecycle.prevent_destroy', 'Instance cannot be destroyed']
  means: The spec differs from the cloud in a field that cannot be changed in place, so Terraform plans a replacement, which the provider forbids
  look: [drift]
  cure: >-
    In <manifest>, give each such field the value that status.atProvider has. The provider's --debug log has the plan,
    which marks them. To get the new value, make a second resource and delete this one, which destroys its external resource.
- id: conflicting-fields
  from: terraform
  of: [managed]
  match:
  - '"<field>": conflicts with <other>'
  - '"<field>" cannot be specified when "<other>" is specified'
  - '"<field>": only one of <>can be specified'
  means: The spec has both <field:spec> and <other:spec|a field that excludes it>, which exclude each other
  look: [late-init]
  cure: >-
    Keep one of the two. If your manifest has only one, the provider has late-initialized the other: set managementPolicies
    to <noLateInit>, and then remove that field from the resource, or upgrade the provider. Nothing is wrong in the cloud.
- id: required-field
  from: terraform
  of: [managed]
  match:
  - 'The argument "<field>" is required'
  - '"<field>": required field is not set'
  - '"<field>": one of <>must be specified'
  - '"<field>": all of <>must be specified'
  - 'Missing required argument'
  means: The Terraform provider needs <field:spec|an argument>, which the spec does not give
  look: [patches]
  cure: >-
    Set it in <manifest>, or the reference or the SecretRef that fills it in. If it is a setting of the provider itself,
    such as an address or a token, it belongs in the credentials of <config>.
- id: update-loop-blocked
  from: upjet
  of: [managed]
  match: ['update operation was blocked because of a possible update loop']
  means: The provider refuses an update, since the cloud would keep the value otherwise and the update would repeat for ever
  look: [drift]
  cure: Write the field that the error names just as status.atProvider has it, in <manifest>.
- id: provider-process-expired
  from: upjet
  of: [managed]
  match: ['cannot schedule native Terraform provider process']
  means: The shared Terraform provider process has served its share of calls, and cannot be replaced while operations still run
  retry: true
  cure: If it lasts, raise the provider's argument --provider-ttl in <runtimeConfig>, or upgrade the provider.
- id: input-secret-unreadable
  from: upjet
  of: [managed]
  match: ['cannot get secret value for', 'cannot get secret data']
  means: The provider cannot read a Secret that the resource's spec names
  look: [inputs]
  cure: Create that Secret with the key that the SecretRef names, or mend the reference. A namespaced resource reads only Secrets of its own namespace.
- id: workspace-init
  from: upjet
  of: [managed]
  match: ['cannot init workspace', 'cannot upgrade workspace']
  means: terraform init fails in the provider's pod
  look: [runtime]
  cure: >-
    The pod needs a writable /tmp with free space, and the Terraform provider's plugin in its image or within reach. Mend
    that in <runtimeConfig>, and restart the provider. If the error names a version or a source, the package was built
    wrongly: use another version of it.
- id: external-name-unreadable
  from: upjet
  of: [managed]
  match:
  - failed to compute the external-name from the state map
  - id does not exist in tfstate
  - 'cannot find attribute "<>" in tfstate'
  - failed to read the ID of the new resource
  means: The provider cannot work out the external name from what the cloud has answered, which is a fault in the provider
  cure: >-
    Look in the cloud, since each retry may have made another external resource, and pause the resource if so. Upgrade the
    provider. Or set crossplane.io/external-name to the ID of the one that is to stay, if no other resource has it.
- id: external-name-malformed
  from: terraform
  of: [managed]
  match:
  - unexpected format for ID
  - unexpected format of ID
  - Unexpected format of ID
  - unexpected format (<>), expected
  - Unexpected Import Identifier
  - doesn't match any of the accepted formats
  - ID was missing the
  - 'parsing <>: the number of segments didn'
  - 'parsing segment "'
  - Cannot import non-existent remote object
  - 'Invalid import ID'
  means: An ID does not have the form that the provider expects, and most often it is the external name, <externalName|which is empty>
  look: [external-name]
  cure: >-
    If the error quotes the external name, set the annotation crossplane.io/external-name in the form that it asks for. If
    it quotes a value of the spec, give that field the whole ID. If neither is yours, the provider builds the ID wrongly: upgrade it.
- id: external-name-empty
  from: terraform
  of: [managed]
  match: ['observe failed']
  and:
  - 'must not be empty'
  - 'missing required field'
  - 'minimum field size of'
  - 'Member must have length greater than or equal to'
  - 'parsing "": invalid syntax'
  - 'cannot parse an empty string'
  - 'invalid UUID length: 0'
  means: The lookup of the resource is refused for an empty value, which is probably its ID or a part of that
  look: [external-name]
  cure: >-
    If the field that the error names is one of the spec, set it. If it is an ID that the cloud assigns, this is a fault in
    the provider: upgrade it. Until then, set crossplane.io/external-name to a well-formed ID that does not exist, so that the lookup finds nothing and the create goes on.
- id: provider-panic
  from: upjet
  of: [managed]
  match: ['recovered from panic']
  means: The provider has panicked on this resource, which is a fault in the provider
  cure: >-
    Upgrade the provider, or go back to the version that worked. Its log has the stack: <logs>. An empty block in the spec
    often sets it off, so fill in or remove any. If it was a create, look in the cloud for what it left.
- id: conversion-failed
  from: upjet
  of: [managed]
  match: ['cannot convert the singleton lists', 'cannot apply tf conversions', 'failed to run the API converters', 'cannot apply terraform conversions']
  means: The provider cannot convert between a list and an object, in the spec or in what the cloud has answered
  cure: Use the kind's newest apiVersion, and give such a field at most one item. If that is so already, it is a fault in the provider, so upgrade it.
- id: state-unreadable
  from: upjet
  of: [managed]
  match:
  - cannot set observation
  - could not set observation
  - failed to set observation
  - cannot late-initialize the managed resource
  - cannot convert JSON map to state cty.Value
  - failed to convert params JSON map to cty.Value
  means: A value does not fit the type that the provider's schema has for it, which is most often a fault in the provider
  cure: If the error names a field that your manifest sets, check its type. Else upgrade the provider, or go back to the version that worked.
- id: operation-running
  from: upjet
  of: [managed]
  match: ['operation that started at <> is still running']
  means: An earlier operation on the external resource still runs
  retry: true
  harmless: true
  cure: Follow it in the cloud. It ends within an hour. Do not restart the provider during a create, which can make a duplicate.
- id: provider-inconsistent
  from: terraform
  of: [managed]
  match: ['Provider produced inconsistent', 'Provider returned invalid result', 'Value Conversion Error', 'Missing Resource Identity', 'Unexpected Identity Change']
  means: The Terraform provider inside has answered in a way that its own schema forbids, which is a fault in the provider
  cure: Upgrade the provider, or go back to the version that worked. If the error names a field, setting it to the cloud's value can avoid the fault.
- id: unknown-argument
  from: terraform
  of: [managed]
  match: ['No argument or block type is named "<field>"', 'An argument named "<field>" is not expected', 'Value for unconfigurable attribute', 'Invalid or unknown key']
  means: The Terraform provider does not take the argument <field|that the error names>
  cure: Remove it from the spec, or from the credentials of <config> if it is there. If the provider filled it in, set managementPolicies to <noLateInit> first, or upgrade.
- id: invalid-value
  from: terraform
  of: [managed]
  match: ['expected <field> to be one of', 'expected <field> to be in the range', 'expected <field> to be at least', 'expected length of <field> to be', 'invalid value for <field> (', '"<field>" contains an invalid JSON']
  means: The Terraform provider refuses the value of <field:spec>
  look: [patches]
  cure: Give it a value that the error allows, in <manifest>. If your manifest does not set it, the provider has late-initialized it, so set managementPolicies to <noLateInit> and remove the field.
- id: operation-timeout
  from: terraform
  of: [managed]
  match: ['timeout while waiting for state to become']
  broad: true
  means: The cloud did not finish the operation in the time that the provider waits
  retry: true
  cure: Look at the external resource in the cloud, whose own status or event log says what it waits for.
