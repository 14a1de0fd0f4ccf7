# The API server's own refusals, the providers that write to one, and the network.
- id: provider-forbidden
  from: kubernetes
  of: [managed]
  match: ['User "<user>" cannot <verb> resource "<resource>" in API group "<group>"']
  means: <user> has no right to <verb> <resource> in the API group "<group>"
  look: [identity, rbac-manager]
  cure: >-
    Bind a role with that right to it, in the cluster that <config> is for. Crossplane gives a provider rights only on its own kinds.
    A provider's ServiceAccount is named after its revision, so an upgrade loses the binding: give it a fixed name in the serviceAccountTemplate of <runtimeConfig>, and bind that.
- id: kubeconfig-unusable
  from: provider-kubernetes
  of: [managed]
  match: ['no configuration has been provided', "couldn't get version/kind", 'currentContext not set', 'failed to load kubeconfig', 'cannot load kubeconfig', 'executable <> not found']
  means: <credentials> is probably no kubeconfig that the provider can use
  look: [credentials]
  cure: It must be a whole kubeconfig with a current context, and no exec plugin, since the provider's image has none. For a cloud's login, set spec.identity in <config>. For this cluster, use the source InjectedIdentity.
- id: cluster-login-refused
  from: kubernetes
  of: [managed]
  match: ['asked for the client to provide credentials', 'cannot get object<>Unauthorized', 'server APIs<>Unauthorized', 'server groups: Unauthorized', 'system:anonymous']
  means: The target cluster does not accept the login in <credentials>
  look: [credentials]
  cure: >-
    A token in a kubeconfig expires, that of EKS after 15 minutes: have its source, such as a ClusterAuth with a shorter
    refreshPeriod, write it again. A kubeconfig of GKE or AKS has no token, and needs spec.identity in <config>. The cluster must know that identity too, as by an access entry.
- id: manifest-has-no-namespace
  from: kubernetes
  of: [managed]
  match: ['an empty namespace may not be set']
  means: A namespaced object is named with no namespace
  cure: Set the namespace in spec.forProvider.manifest.metadata, or in the reference or the SecretRef that lacks one.
- id: apply-conflict
  from: kubernetes
  match: ['Apply failed with <>conflict']
  means: Another field manager owns a field that this one applies
  cure: Set the field in only one place. The error names the other manager.
- id: helm-name-in-use
  from: helm
  of: [managed]
  match: ['cannot re-use a name that is still in use', 'cannot reuse a name that is still in use', 'another operation (install/upgrade/rollback) is in progress', 'has no deployed releases']
  means: Helm refuses the operation, probably since an earlier one on this release was cut short or failed
  cure: Look with `helm history`. If the release is someone else's, give yours another external name. Else roll back to the last deployed revision, or if there is none, uninstall the release, which deletes its objects. Set rollbackLimit in the Release, so that the provider retries by itself.
- id: helm-object-taken
  from: helm
  of: [managed]
  match: ['invalid ownership metadata']
  means: The chart has an object that exists already, and does not belong to this release
  cure: Turn that object off in the values, or use another name. If nothing else manages it, give it the label and the annotations that the error lists, so that Helm adopts it.
- id: helm-wait-timeout
  from: provider-helm
  of: [managed]
  match: ['failed to install release', 'failed to upgrade release', 'releaseDescription is']
  and: ['timed out waiting', 'context deadline exceeded']
  means: Helm has waited in vain for the release's objects or hooks to become ready
  cure: Look at the release's pods and Jobs in the target cluster. If they are only slow, raise waitTimeout, and the provider's --timeout in <runtimeConfig>. Set rollbackLimit, so that a failed release is tried again.
- id: state-failed
  from: repro
  of: [managed]
  match: ['status.atProvider.state is failed', 'status.atProvider.state is pending-']
  broad: true
  means: The external resource has failed or was cut short, and the provider does not try again by itself
  cure: Cure what its status says. For a Helm release, then set spec.rollbackLimit, or change a value, so that it is tried again.
- id: helm-chart-missing
  from: provider-helm
  of: [managed]
  match: ['failed to pull chart', 'is not a valid chart repository', 'failed to login to registry']
  unless: ['x509: certificate', 'dial tcp', 'Too Many Requests', toomanyrequests, 'no space left', 'read-only file system']
  means: The provider cannot pull the chart
  look: [chart]
  cure: Check chart.repository, name and version. An OCI repository starts with oci:// and leaves out the chart's name. A registry answers 401 or 403 for a wrong name too. A private one needs pullSecretRef, with the keys username and password.
- id: terraform-state-locked
  from: terraform
  of: [managed]
  match: ['Error acquiring the state lock']
  means: The Terraform state is locked, most often by a run that a restart cut short
  retry: true
  cure: Make sure that no run is under way, and then release the lock with `terraform force-unlock`.
- id: terraform-error-packed
  from: provider-terraform
  of: [managed]
  match: ['To see the full error run']
  broad: true
  means: Terraform has failed, and the error holds only its summary in plain text
  cure: Run the command in the error to see all of it, and mend the module or its variables.
- id: namespace-missing
  from: kubernetes
  match: ['namespaces "<name>" not found']
  means: The namespace <name> does not exist
  cure: Create it, in the cluster that is written to, or name another.
- id: namespace-terminating
  from: kubernetes
  match: ['in namespace <name> because it is being terminated']
  means: The namespace <name> is terminating, and takes no new object
  cure: Run `repro explain <name>` to see what holds it.
- id: conversion-webhook-failing
  from: kubernetes
  match: ['conversion webhook for <version>, Kind=<kind> failed']
  means: The conversion webhook of <kind> fails, so the API server cannot serve it as <version>
  cure: >-
    The webhook runs in the provider's pod, so get that healthy, and let the API server reach it on port 9443. For a certificate error, restart that pod.
    Until then, the version that the objects are stored in needs no webhook. Do not delete the CRD, since each of its objects would go too.
- id: admission-webhook-failing
  from: kubernetes
  match: ['failed calling webhook "<name>"']
  means: The API server gets no good answer from the admission webhook <name>
  retry: true
  cure: Get its pod running, and let the API server reach that pod's port, which a private cluster's firewall often blocks. For a certificate error, restart the pod. If its program was uninstalled, remove its webhook configuration.
- id: admission-denied
  from: kubernetes
  match: ['admission webhook "<name>" denied the request', "ValidatingAdmissionPolicy '<name>'"]
  means: The admission rule <name> refuses the write
  cure: Change the object so that it satisfies the rule, in <template>, or ask the rule's owner for an exception.
- id: object-too-large
  from: kubernetes
  match: ['request is too large', 'Request entity too large', 'metadata.annotations: Too long']
  means: The object is larger than the API server takes
  cure: Split it up. If its annotations are too long, apply it with --server-side.
- id: label-too-long
  from: kubernetes
  match: ['must be no more than 63']
  means: A name or a label's value is longer than 63 characters
  cure: Use a shorter name for the object that the error quotes. A claim's name gets six more characters in its composite's.
- id: write-conflict
  from: kubernetes
  match: ['the object has been modified; please apply your changes']
  broad: true
  harmless: true
  retry: true
  means: Two writers have changed the object at once
  cure: Once is harmless. If it lasts, find the other writer with `kubectl get --show-managed-fields`, and let only one set the field.
- id: certificate-untrusted
  from: go
  of: [managed]
  match: ['x509: certificate ', 'x509: cannot validate certificate']
  broad: true
  means: The provider does not accept the server's certificate
  look: [config]
  cure: Give the provider the CA's certificate, in <config> if that has a field for it, or mounted by <runtimeConfig> and named in SSL_CERT_FILE. The certificate must be current, and have the host's name.
- id: server-unreachable
  from: go
  of: [managed]
  match: ['no such host', 'connection refused', 'i/o timeout', 'no route to host', 'network is unreachable', 'TLS handshake timeout', 'unsupported protocol scheme']
  broad: true
  means: The provider's pod cannot reach the address in the error
  look: [credentials]
  retry: true
  cure: >-
    Check that address, which comes from <config>, its credentials or the resource's region; localhost or an empty host means that it was not
    given. If it is right, let the pod reach it, by DNS, NetworkPolicy and firewall, or set HTTPS_PROXY in <runtimeConfig>.
- id: disk-unwritable
  from: go
  of: [managed]
  match: ['read-only file system', 'no space left on device', 'open /<>permission denied', 'mkdir /<>permission denied']
  means: The provider cannot write to its own file system
  look: [runtime]
  cure: In <runtimeConfig>, mount an emptyDir with enough space at the path in the error, and let the pod's user write to it, by fsGroup.
- id: reconcile-timeout
  from: go
  match: ['context deadline exceeded', 'client rate limiter']
  broad: true
  retry: true
  means: A call did not end within the time that the controller allows
  look: [runtime]
  cure: If it lasts, check that the controller's pod reaches the server and is not short of CPU. A slow operation may need a larger --timeout, or the resource's own timeout, where the provider has one.
- id: login-failed
  from: providers
  of: [managed]
  match:
  - failed to configure the provider
  - could not acquire access token
  - AADSTS
  - 'oauth2: '
  - failed to refresh cached credentials
  - failed to retrieve credentials
  - cannot get credentials
  - failed to authenticate
  - Unauthenticated
  - UNAUTHENTICATED
  broad: true
  means: The provider cannot set itself up or log in with <config>
  look: [credentials, runtime]
  retry: true
  cure: >-
    The cure is in <config> and its credentials<credentialsSource|>, and not in this resource's spec. Compare its settings
    with the error. If they are right, the provider may ignore one of them with this source, so upgrade it or use another source.
