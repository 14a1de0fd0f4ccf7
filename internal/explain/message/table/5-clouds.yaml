# The three big clouds: credentials and rights first, and then the refusals that have one cure.
- id: aws-web-identity-untrusted
  from: aws
  of: [managed]
  match: ['Not authorized to perform sts:AssumeRoleWithWebIdentity']
  means: The trust policy of <role|the IAM role> does not accept <account|the provider's ServiceAccount>, or that role does not exist
  look: [identity]
  cure: >-
    In the role's trust policy, allow that subject for the cluster's OIDC provider. A provider's ServiceAccount is named after
    its revision, and so changes with each upgrade: use StringLike with <accountPattern|a wildcard>, or give it a fixed name in the
    serviceAccountTemplate of <runtimeConfig>.
- id: aws-oidc-unknown
  from: aws
  of: [managed]
  match: ['InvalidIdentityToken']
  means: AWS does not accept the cluster's token, since the account has no matching OIDC provider or audience
  look: [identity]
  cure: Create the IAM OIDC provider for this cluster's issuer, in the role's account, with the audience sts.amazonaws.com.
- id: aws-assume-role-denied
  from: aws
  of: [managed]
  match: ['<principal> is not authorized to perform: sts:<action> on resource: <target>']
  means: <principal> may not do sts:<action> on <target>
  look: [identity]
  cure: >-
    Allow sts:<action> both in the trust policy of <target> and in the policy of the first role. Pod Identity and session tags
    need sts:TagSession beside sts:AssumeRole, and an externalID in <config> must be the trust policy's.
- id: aws-no-identity
  from: aws
  of: [managed]
  match:
  - no EC2 IMDS role found
  - NoCredentialProviders
  - no valid credential sources
  - No valid credential sources
  - failed to retrieve jwt from provide source
  - token file name cannot be empty
  - role ARN is not set
  - failed to load credentials<>169.254.170.23
  means: The provider's pod has been given no AWS identity
  look: [identity, credentials]
  cure: >-
    For IRSA, annotate the ServiceAccount with eks.amazonaws.com/role-arn in a DeploymentRuntimeConfig, name that in the
    runtimeConfigRef of each provider of the family, and restart the pod. For Pod Identity, associate the ServiceAccount's exact name, and run the agent.
- id: aws-credentials-malformed
  from: aws
  of: [managed]
  match:
  - static credentials are empty
  - EmptyStaticCreds
  - cannot parse credentials secret
  - 'profile in credentials secret'
  - key-value delimiter not found
  - 'section "default" does not exist'
  means: The provider finds no AWS access key in <credentials>
  look: [credentials]
  cure: That key must exist, and hold a credentials file with a [default] section, aws_access_key_id and aws_secret_access_key, each on a line of its own. Nothing is wrong in the cloud.
- id: aws-clock-skewed
  from: aws
  of: [managed]
  match: ['Signature expired', 'Signature not yet current', RequestTimeTooSkewed]
  means: AWS refuses the time in the request's signature, probably since the node's clock is wrong
  retry: true
  cure: Set the clock of the node that runs the provider. If it is right, the request has waited for minutes, so look at the pod's CPU and at any proxy.
- id: aws-credentials-expired
  from: aws
  of: [managed]
  match: [ExpiredToken, RequestExpired, 'security token included in the request is expired']
  means: The AWS session that the provider uses has expired
  look: [credentials]
  cure: Put fresh credentials into <credentials>, or better use IRSA or Pod Identity. If the provider gets its session by one of those already, restart its pod, and upgrade it.
- id: aws-credentials-invalid
  from: aws
  of: [managed]
  match: [InvalidClientTokenId, UnrecognizedClientException, InvalidAccessKeyId, 'AuthFailure<>redential', SignatureDoesNotMatch, IncompleteSignature, InvalidSignatureException]
  means: AWS does not accept the provider's access key
  look: [credentials]
  cure: >-
    Put a valid key into <credentials>, with no quotes or stray characters, and with aws_session_token if it is temporary.
    A valid key gets this answer too in a region that is not enabled, or in another partition such as GovCloud or China, which needs endpoint.partitionID in <config>.
- id: aws-denied-explicitly
  from: aws
  of: [managed]
  match: ['is not authorized to perform: <action> <>explicit deny']
  means: A policy denies <action> to the provider explicitly
  cure: No Allow overrides that. Ask the owner of the policy that the error names, or meet its condition, such as a region, a tag or a permissions boundary.
- id: aws-action-denied
  from: aws
  of: [managed]
  match: ['<principal> is not authorized to perform: <action>']
  means: <principal> lacks the IAM permission <action>
  look: [identity]
  cure: Allow <action> in that principal's policy, or in the boundary or the organisation's policy if the error names one. If it is not the one that you meant, such as the node's role, mend the identity in <config> and <runtimeConfig>.
- id: aws-region-missing
  from: aws
  of: [managed]
  match: ['Missing Region', 'MissingRegion', 'A region must be set', 'sts..amazonaws.com', 'PermanentRedirect', 'AuthorizationHeaderMalformed', 'IllegalLocationConstraint']
  means: The call has no region, or goes to another region than the resource is in
  cure: Set spec.forProvider.region to the resource's region. If the kind has no such field, set AWS_REGION in <runtimeConfig>, or upgrade the provider.
- id: aws-bucket-name-taken
  from: aws
  of: [managed]
  match: [BucketAlreadyExists]
  means: The bucket's name is taken, and bucket names are shared by all AWS accounts
  cure: Give the bucket another name, in the annotation crossplane.io/external-name. If the bucket is your own, run repro explain on the resource that manages it.
- id: aws-secret-scheduled
  from: aws
  of: [managed]
  match: ['scheduled for deletion', 'marked for deletion']
  and: ['Secrets Manager', 'a secret with this name', 'operation on the secret']
  means: A secret of that name is still in its recovery window
  cure: Restore it with `aws secretsmanager restore-secret`, or use another name. With recoveryWindowInDays 0, a deletion frees the name at once, and cannot be undone.
- id: aws-policy-malformed
  from: aws
  of: [managed]
  match: [MalformedPolicy]
  means: AWS refuses the policy document
  cure: Mend the document in <manifest>. It must be JSON that starts with {, and each principal in it must exist already.
- id: aws-final-snapshot
  from: aws
  of: [managed]
  match: [final_snapshot_identifier is required, 'FinalDBSnapshotIdentifier is required', 'FinalSnapshotIdentifier is required']
  means: The database is not deleted without a name for its final snapshot
  cure: Set spec.forProvider.finalSnapshotIdentifier, or skipFinalSnapshot if its data may be lost. A provider that has begun the deletion may need a restart to take the new value.
- id: gcp-api-disabled
  from: gcp
  of: [managed]
  match: ['has not been used in project <project> before or it is disabled', SERVICE_DISABLED, accessNotConfigured]
  means: A Google API is not enabled in the project <project|that the call is made for>
  cure: Enable the API that the error names, with `gcloud services enable`. If that is not the project that you meant, mend projectID in <config>; the project of the service account needs the API too.
- id: gcp-billing-disabled
  from: gcp
  of: [managed]
  match: ['requires billing to be enabled', BILLING_DISABLED]
  means: The Google project has no active billing account
  cure: Link one to the project in the error. If that is not the project that you meant, mend projectID in <config>.
- id: gcp-workload-identity
  from: gcp
  of: [managed]
  match: ['iam.serviceAccounts.getAccessToken', 'Unable to generate access token', 'could not find default credentials', 'ACCESS_TOKEN_SCOPE_INSUFFICIENT', 'insufficient authentication scopes']
  means: The provider's pod cannot act as the Google service account
  look: [identity]
  cure: >-
    Grant roles/iam.workloadIdentityUser on that service account to <account|the provider's ServiceAccount>, which needs the annotation
    iam.gke.io/gcp-service-account and a node pool with Workload Identity. Its name changes with each upgrade, so fix it in the serviceAccountTemplate of <runtimeConfig>. Impersonation needs roles/iam.serviceAccountTokenCreator.
- id: gcp-key-invalid
  from: gcp
  of: [managed]
  match: ['Invalid JWT', 'Invalid grant: account not found', 'private key should be a PEM', 'invalid_rapt', 'Request had invalid authentication credentials']
  means: Google does not accept the provider's key or token
  look: [credentials]
  cure: Put the JSON file of a current service account key into <credentials>, as it was downloaded.
- id: gcp-permission-denied
  from: gcp
  of: [managed]
  match: ["Required '<permission>' permission", "Permission '<permission>' denied", 'Permission "<permission>" denied', 'does not have <permission> access']
  means: The provider's Google identity lacks the permission <permission>, or the project or the resource does not exist
  look: [identity]
  cure: Grant that identity a role with <permission>. Check too that projectID in <config> is the project's ID, and not its name.
- id: azure-federation-missing
  from: azure
  of: [managed]
  match: [AADSTS70021, AADSTS70025, 'No matching federated identity record']
  means: The Entra application has no federated credential for <account|the provider's ServiceAccount>
  look: [identity]
  cure: Add one with the cluster's issuer and that subject. The ServiceAccount is named after the provider's revision, and so changes with each upgrade, so give it a fixed name in the serviceAccountTemplate of <runtimeConfig>.
- id: azure-secret-invalid
  from: azure
  of: [managed]
  match: [AADSTS7000215, AADSTS7000222, AADSTS7000216]
  means: Entra refuses the client secret, which is wrong or has expired
  look: [credentials]
  cure: Make a new client secret, and put its value, not its ID, into clientSecret in <credentials>.
- id: azure-application-unknown
  from: azure
  of: [managed]
  match: [AADSTS700016, AADSTS90002, AADSTS900023, SubscriptionNotFound, InvalidSubscriptionId, InvalidAuthenticationTokenTenant]
  means: Azure does not know the client, the tenant or the subscription that the provider names
  look: [credentials]
  cure: Mend clientId, tenantId and subscriptionId in <credentials>. For a national cloud, set environment in <config>.
- id: azure-no-identity
  from: azure
  of: [managed]
  match: ['Identity not found', 'azure-identity-token', 'ManagedIdentityAuthorizer', '"az": executable file not found', 'could not configure AzureCli Authorizer', 'Multiple user assigned identities exist']
  means: The provider has probably been given no Azure identity, or not the one that it asks for
  look: [identity, credentials]
  cure: >-
    For a Secret, its JSON needs clientId, clientSecret, tenantId and subscriptionId, under those names. For workload identity,
    give the pod the label azure.workload.identity/use: "true" in <runtimeConfig>, and set clientID in <config>.
- id: azure-action-denied
  from: azure
  of: [managed]
  match: ["does not have authorization to perform action '<action>'"]
  means: The provider's Azure identity may not perform <action>
  look: [identity]
  cure: Assign it a role with that action, on the scope in the error. A role assignment needs Owner or User Access Administrator. If it is the registration of a resource provider, register that yourself.
- id: azure-namespace-unregistered
  from: azure
  of: [managed]
  match: [MissingSubscriptionRegistration, NoRegisteredProviderFound]
  means: The subscription is not registered for this resource provider
  cure: Run `az provider register --namespace` with the namespace that the error names.
- id: azure-graph-denied
  from: azure
  of: [managed]
  match: [Authorization_RequestDenied]
  means: The provider's identity lacks a Microsoft Graph permission
  cure: Grant it the application permission for this kind, such as Application.ReadWrite.All or Group.ReadWrite.All, with an administrator's consent.
- id: credentials-malformed
  from: providers
  of: [managed]
  match: [credentials, Credentials]
  and: ['unexpected end of JSON input', "invalid character '", 'cannot unmarshal', 'illegal base64 data']
  unless: ["invalid character '<'", create failed, update failed, delete failed]
  means: <credentials> is probably empty, or does not have the form that the provider expects
  look: [credentials]
  cure: That key must exist, and hold the document that the provider's docs show. For most it is JSON whose values are all strings. Check that it is not base64-encoded twice. Nothing is wrong in the cloud.
- id: not-empty
  from: clouds
  of: [managed]
  match: [BucketNotEmpty, RepositoryNotEmpty, HostedZoneNotEmpty, 'without `force_destroy` set', 'Resource Group still contains Resources']
  means: The cloud does not delete it while it has content
  cure: Empty it in the cloud, if its content may be lost. spec.forProvider.forceDestroy does the same where the kind has it, but a provider may not take that once the deletion has begun.
- id: deletion-protected
  from: clouds
  of: [managed]
  match: [deletion_protection, deletion protection, DeletionProtection, deletionProtection, disableApiTermination, ScopeLocked]
  and: [delete failed, destroy failed, DeleteFailure]
  means: The external resource is protected from deletion
  cure: >-
    If it is to go, turn the protection off in spec.forProvider and in the cloud, since a provider sends no update once the deletion has begun;
    then restart the provider if the error stays. If it is to stay, take Delete out of managementPolicies.
- id: still-in-use
  from: clouds
  of: [managed]
  match: [DependencyViolation, DeleteConflict, ResourceInUse, resourceInUseByAnotherResource, 'is already being used by', InUseSubnetCannotBeDeleted, 'CannotBeDeleted', 'has dependencies and cannot be deleted']
  and: [delete failed, destroy failed, DeleteFailure]
  means: The cloud does not delete it while something else uses it
  look: [users]
  retry: true
  cure: Delete or detach what uses it first. That can be something that no resource here manages, such as a load balancer or a network interface that a cluster has left. A Usage keeps the order next time.
- id: throttled
  from: clouds
  of: [managed]
  match: ['Throttling:', ThrottlingException, RequestThrottled, RequestLimitExceeded, TooManyRequests, toomanyrequests, 'Too Many Requests', 'StatusCode: 429', rateLimitExceeded, RATE_LIMIT_EXCEEDED, 'ate limit exceeded', 'API rate limit', 'secondary rate limit', 'rate limit token', 'Rate exceeded', SlowDown]
  unless: ['client rate limiter']
  broad: true
  means: The server limits the provider's calls
  retry: true
  cure: If it lasts, raise the provider's --poll and lower its --max-reconcile-rate in <runtimeConfig>. Run `repro explain --unhealthy` to see whether a resource loops.
- id: quota
  from: clouds
  of: [managed]
  match: [QuotaExceeded, LimitExceeded, QUOTA_EXCEEDED, quotaExceeded, 'Quota exceeded', "Quota '<>' exceeded", 'exceeding approved']
  broad: true
  means: A quota in the cloud is used up, or the request is over a fixed limit
  cure: Raise the quota that the error names, or free some of it. For a limit on one object, such as a policy's size, ask for less. Look in the cloud for duplicates that this resource has made.
- id: access-denied
  from: clouds
  of: [managed]
  match: [AccessDenied, UnauthorizedOperation, AuthorizationFailed, AuthorizationPermissionMismatch, PERMISSION_DENIED, 'Resource not accessible by']
  unless: [is forbidden, 'open /', 'mkdir /']
  broad: true
  means: The cloud knows the provider's identity, and denies it this call
  look: [identity]
  cure: Give the identity of <config> the right to the call that the error names. If the name belongs to another account, as a bucket's can, use another name.
- id: call-forbidden
  from: clouds
  of: [managed]
  match: ['Error 403', '403 Forbidden', 'permission denied']
  unless: [is forbidden, 'open /', 'mkdir /']
  broad: true
  means: A server refuses the call, probably for lack of a right
  look: [identity]
  cure: >-
    See in the error who answers, and why. If it is the API that <config> is for, give that identity the right to the call. A
    registry, a proxy or a firewall answers so too, and so do many servers for a name that does not exist.
- id: login-refused
  from: clouds
  of: [managed]
  match: ['401 Unauthorized', 'StatusCode: 401', 'status 401', 'Error 401', 'Bad credentials', invalid_client, invalid_grant, 'password authentication failed', 'Access denied for user', 'Unauthorized', 'provide credentials']
  broad: true
  means: A server refuses a login, probably that with the provider's credentials
  look: [credentials]
  cure: If the server in the error is the one that <config> is for, put valid ones into <credentials>, with no line break at the end of a value. Some providers keep the old ones until their pod restarts.
