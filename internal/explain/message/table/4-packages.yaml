# Core's package manager, registries, and the pods of core and of packages.
- id: pull-secret-unnamed
  from: kubernetes
  of: [package]
  match: ['resource name may not be empty']
  and: [fetch, unpack, pull]
  means: Crossplane cannot fetch the package, probably since one of the pull Secrets has an empty name
  look: [pull]
  cure: >-
    Give each pull Secret a name, or remove it: in the package's packagePullSecrets, in each ImageConfig, and in
    imagePullSecrets of Crossplane's own ServiceAccount, which comes from the values of its Helm chart.
- id: dependency-pull-denied
  from: core
  of: [package]
  match: ['cannot fetch dependency package tags']
  and: [UNAUTHORIZED, DENIED, '401 Unauthorized', '403 Forbidden']
  means: The registry does not let Crossplane list a dependency's tags, since a package's packagePullSecrets are not passed on to its dependencies
  look: [pull]
  cure: Add an ImageConfig with the pull Secret for that registry. Or install the dependency yourself, with packagePullSecrets.
  edit: &imageconfig |
    apiVersion: pkg.crossplane.io/v1beta1
    kind: ImageConfig
    metadata: {name: pull-secret}
    spec:
      matchImages: [{type: Prefix, prefix: <registry|REGISTRY>}]
      registry: {authentication: {pullSecretRef: {name: <pullSecret|SECRET>}}}
- id: image-pull-failed
  from: kubernetes
  of: [package, workload]
  match: [ImagePullBackOff, ErrImagePull, InvalidImageName, ErrImageNeverPull]
  means: The node cannot pull the image of <pod|the pod>
  look: [pull]
  cure: >-
    The kubelet pulls a pod's image, with the node's own network, mirrors and certificates, and not Crossplane's. Check the
    image's whole name and tag, that the node reaches and trusts the registry, and that the pod has a pull Secret. For a
    package, that comes from packagePullSecrets or an ImageConfig, and <runtimeConfig> can override the image.
- id: registry-rate-limit
  from: registry
  of: [package]
  match: [TOOMANYREQUESTS, '429 Too Many Requests']
  means: The registry limits Crossplane's requests
  retry: true
  cure: Give Crossplane a login for it, by packagePullSecrets or an ImageConfig, or use a mirror. Do not set packagePullPolicy to Always.
- id: package-not-in-registry
  from: registry
  of: [package]
  match: [MANIFEST_UNKNOWN, NAME_UNKNOWN, '404 Not Found', NOT_FOUND]
  means: The registry, or a proxy before it, says that it has no package with that name and tag
  look: [pull]
  cure: Put a name and a tag that exist into spec.package, with the registry's host. A registry may have dropped an old tag, and most tags start with v. An ImageConfig can rewrite the name, and a mirror must then have it. If the error names a dependency, mend that in the package's crossplane.yaml.
- id: package-pull-denied
  from: registry
  of: [package]
  match: [UNAUTHORIZED, DENIED, '401 Unauthorized', '403 Forbidden']
  means: The registry refuses to give Crossplane the package
  look: [pull]
  cure: >-
    Check the name and the tag in spec.package, since many registries answer so for what does not exist, or needs a
    subscription. For a private one, put a valid docker-registry Secret into Crossplane's namespace, and name it in spec.packagePullSecrets,
    or in an ImageConfig, which covers dependencies too.
  edit: *imageconfig
- id: registry-untrusted
  from: go
  of: [package]
  match: ['x509: certificate signed by unknown authority']
  unless: [webhook]
  means: Crossplane does not trust the certificate of the registry, or of a proxy before it
  cure: Put the CA's certificate into a ConfigMap in Crossplane's namespace, and set the chart's registryCaBundleConfig.name and .key to it. The nodes must trust it too.
- id: registry-plain-http
  from: go
  of: [package]
  match: ['server gave HTTP response to HTTPS client']
  means: The registry speaks plain HTTP, and Crossplane pulls over HTTPS
  cure: Serve the registry over TLS, and give Crossplane its CA by the chart's registryCaBundleConfig.
- id: package-name-incomplete
  from: registry
  of: [package]
  match: ['strict validation requires', 'could not parse reference', 'must be a fully qualified image name', 'package tag is not a valid reference']
  means: The name of the package, or of a dependency, is not a whole image name
  cure: Write it with its registry and its tag, as xpkg.crossplane.io/crossplane-contrib/NAME:v1.2.3. Crossplane v2 has no default registry. For a dependency, mend it in the package's crossplane.yaml.
- id: signature-refused
  from: runtime
  of: [package]
  match: ['signature verification failed']
  means: The package's signature does not satisfy the ImageConfig that matches it
  look: [pull]
  cure: Use a version that is signed as the ImageConfig asks. If you trust the signer, mend the issuer, the subject or the key in that ImageConfig.
- id: registry-unreachable
  from: go
  of: [package]
  match: ['/v2/<>dial tcp', '/v2/<>context deadline exceeded', '/v2/<>TLS handshake timeout', '/v2/<>proxyconnect', '/v2/<>connection reset', '/v2/<>EOF']
  means: Crossplane's pod cannot reach the registry
  retry: true
  cure: >-
    Crossplane pulls packages itself, without the nodes' mirrors or proxy. Let its pod resolve and reach the registry, or
    set HTTPS_PROXY and NO_PROXY in the chart's extraEnvVarsCrossplane, or point it at a mirror with an ImageConfig's rewriteImage.
- id: crossplane-too-old
  from: runtime
  of: [package]
  match: ['package is not compatible with Crossplane version']
  means: The package asks for another version of Crossplane than the one that runs
  cure: Upgrade Crossplane, or put a version of the package that supports this one into spec.package. For your own package, mend spec.crossplane.version in crossplane.yaml.
- id: package-of-another-kind
  from: runtime
  of: [package]
  match: ['package meta type is not <kind>']
  means: The image is not a <kind> package
  cure: Install it as the kind that its crossplane.yaml has, which is Provider, Configuration or Function. If it is a dependency, mend its kind in dependsOn.
- id: not-a-package
  from: runtime
  of: [package]
  match: ['package.yaml not found in package', 'not exactly one package meta type']
  means: The image is no Crossplane package, or one that was built wrongly
  cure: Name the package in spec.package, and not its controller's image. For your own, build it with `crossplane xpkg build` from one crossplane.yaml, and push it with `crossplane xpkg push`.
- id: package-content-refused
  from: runtime
  of: [package]
  match: ['object did not pass any of the linters', 'cannot parse package']
  means: The package holds an object that this Crossplane does not know, or does not allow in such a package
  cure: Upgrade Crossplane, or use an older version of the package. For your own, leave out the kind that the error names, such as an example.
- id: package-cache
  from: core-v1
  of: [package]
  match: ['cannot get package contents from cache', 'failed to get pre-cached package with pull policy Never']
  means: Crossplane's package cache lacks the package, or has a damaged copy
  cure: Do not use packagePullPolicy Never unless the cache is filled beforehand. Restart Crossplane's pod to empty the cache, and raise the chart's packageCache.sizeLimit if it is full.
- id: package-not-cached
  from: runtime
  of: [package]
  match: ['package not in cache and pull policy is Never']
  means: The package may not be pulled, and is not in Crossplane's cache, which a restart empties
  cure: Set packagePullPolicy to IfNotPresent, or fill the cache again.
- id: package-inactive
  from: core
  of: [package]
  match: ['Package is inactive']
  means: The package's current revision is not active, so nothing of it runs
  look: [activation]
  cure: If revisionActivationPolicy is Manual, set spec.desiredState of that revision to Active and of the old one to Inactive, or set the policy to Automatic.
- id: dependency-incompatible
  from: core
  of: [package]
  match: ['existing package <source>@<version> is incompatible with constraint <constraint>']
  means: <source> is installed at <version>, and this package needs <constraint>
  look: [dependants]
  cure: >-
    Change spec.package of the installed one to a version that fits each package which depends on it, or move this package to a
    version that takes it. Crossplane does not upgrade a dependency by itself, without --enable-dependency-version-upgrades. Do not delete it, since its CRDs would go too.
- id: dependency-unsatisfiable
  from: core
  of: [package]
  match:
  - 'dependency (<source>) does not have a valid version'
  - a dependency package has different
  - version constraint on dependency is invalid
  means: No version of <source|a dependency> satisfies each package that depends on it
  look: [dependants]
  cure: Move the packages that depend on it to versions whose constraints agree, or set the dependency's spec.package yourself. The registry must have a semantic version as a tag that fits, and a downgrade is never automatic.
- id: dependency-name-taken
  from: core
  of: [package]
  match: ['cannot create dependency package']
  and: ['"<name>" already exists']
  means: Crossplane cannot install a dependency as <name>, since a package of that name exists with another source
  cure: Give the existing package the exact source that the dependency has, with its registry, by a change of spec.package. To pull from a mirror, keep that source, and use an ImageConfig's rewriteImage.
- id: dependency-cycle
  from: core
  of: [package]
  match: ['detected cycle on: <source>']
  means: Packages depend on each other in a circle, through <source>
  cure: Move one of them to a version that does not depend on the other.
- id: runtime-config-missing
  from: core
  of: [package]
  match: ['cannot get referenced deployment runtime config']
  means: The package names <runtimeConfig>, which cannot be read
  look: [runtime-configs]
  cure: Create that DeploymentRuntimeConfig, or mend spec.runtimeConfigRef in the package.
- id: controller-config-missing
  from: core-v1
  of: [package]
  match: ['cannot get referenced controller config']
  means: The provider names a ControllerConfig that cannot be read
  cure: Create it, or move its settings to a DeploymentRuntimeConfig, and replace controllerConfigRef with runtimeConfigRef.
- id: runtime-selector-changed
  from: kubernetes
  of: [package]
  match: ['spec.selector<>field is immutable']
  means: The package's Deployment exists with another selector, which cannot be changed
  look: [runtime]
  cure: Delete that Deployment, and Crossplane makes it again. No resource goes with it. If <runtimeConfig> gives the Deployment a fixed name, take that out, since revisions and packages then share it.
- id: runtime-container-misnamed
  from: kubernetes
  of: [package]
  match: ['containers[<>].image: Required value']
  means: <runtimeConfig> has a container with no image, which Crossplane takes for a second one
  cure: Name that container package-runtime, if it is meant to be the package's own. Else give it an image.
- id: runtime-object-shared
  from: core
  of: [package]
  match: ['package service account', 'package deployment', 'package service']
  and: ['Only one reference can have Controller', 'is already controlled by', 'not controlled by']
  means: Two revisions want to control one Deployment, Service or ServiceAccount, since a runtime config gives it a fixed name
  look: [runtime]
  cure: >-
    Take the name out of the template in <runtimeConfig>, or give each package a config of its own. To share a ServiceAccount, create it yourself, and name it
    in deploymentTemplate.spec.template.spec.serviceAccountName.
- id: runtime-refused
  from: core
  of: [package]
  match: ['cannot apply provider package', 'cannot apply function package']
  and: [is invalid, denied the request, is forbidden]
  broad: true
  means: The API server refuses an object that runs the package
  look: [runtime]
  cure: Mend or add the field that the error names in <runtimeConfig>. The package's own container there must be named package-runtime.
- id: webhook-secret-missing
  from: core
  of: [package]
  match: ['cannot get webhook tls secret', 'the value for the key tls.crt cannot be empty', 'without having a TLS bundle']
  means: The Secret with the certificate of the provider's webhook is missing or empty
  retry: true
  cure: Crossplane fills in PACKAGE-tls-server from its root CA. Check that its webhooks are enabled, and that no tool prunes or empties that Secret. Then restart Crossplane's pod.
- id: runtime-out-of-memory
  from: kubernetes
  of: [package, workload]
  match: [OOMKilled]
  means: <pod|The pod> is OOMKilled, at <limit|what its node can give>
  look: [runtime]
  cure: Raise the memory limit and request in <podTemplate>. A provider also needs less with a lower --max-reconcile-rate.
- id: pod-refused
  from: kubernetes
  of: [package, workload]
  match: ['violates PodSecurity', 'security context constraint', 'runAsNonRoot']
  means: The pod's security context does not satisfy the cluster's rules
  look: [runtime]
  cure: >-
    Set the securityContext that the error asks for, on the pod and on the container, in <podTemplate>. On OpenShift set both to {}, so that Crossplane's
    user ID 2000 is not used.
- id: pod-over-quota
  from: kubernetes
  of: [package, workload]
  match: ['exceeded quota', 'failed quota', 'usage per Container is']
  means: A ResourceQuota or a LimitRange refuses the pod
  cure: Set requests and limits that fit in <podTemplate>, or raise the quota.
- id: pod-account-missing
  from: kubernetes
  of: [package, workload]
  match: ['serviceaccount "<name>" not found']
  means: The pod's ServiceAccount <name> does not exist
  cure: Create it. Crossplane makes only the one in a runtime config's serviceAccountTemplate, and not one that serviceAccountName names.
- id: pod-unschedulable
  from: kubernetes
  of: [package, workload]
  match: [Unschedulable, 'nodes are available']
  means: No node can take <pod|the pod>
  retry: true
  cure: Add capacity, or mend the requests, the nodeSelector, the affinity or the tolerations in <podTemplate>, as the scheduler's words ask.
- id: pod-input-missing
  from: kubernetes
  of: [package, workload]
  match: [CreateContainerConfigError, FailedMount, 'MountVolume.SetUp failed']
  means: <pod|The pod> cannot start without a Secret, a ConfigMap or a volume that it names
  cure: Create what the error names, in the pod's namespace, or mend the reference in <podTemplate>.
- id: pod-wrong-architecture
  from: kubernetes
  of: [package, workload]
  match: ['exec format error', 'no match for platform']
  means: The image is not built for the node's architecture
  cure: Use a version that is built for it, or add a nodeSelector for kubernetes.io/arch in <podTemplate>.
- id: pod-bad-flag
  from: providers
  of: [package, workload]
  match: ["unknown long flag '<flag>'", 'unknown flag <flag>', 'unknown flag: <flag>', 'flag provided but not defined: <flag>']
  means: The program does not know its argument <flag>, and exits
  cure: Remove that argument from <podTemplate>.
- id: pod-cannot-watch
  from: controller-runtime
  of: [package, workload]
  match: ['caches to sync', 'timed out waiting for cache to be synced']
  means: The controller cannot list a kind that it watches, and exits
  look: [rbac-manager]
  cure: Its log names the kind (<logs>). If that is forbidden, get Crossplane's RBAC manager running, or bind the roles yourself. If it is not served, install or activate its CRD.
- id: scaled-to-zero
  from: repro
  of: [package, workload]
  match: [is scaled to 0 replicas]
  means: Its Deployment is scaled to zero, so no controller runs
  cure: Find out why it was stopped. Then set replicas to 1 in <podTemplate>, or scale the Deployment up if that was done by hand.
- id: runtime-unavailable
  from: core
  of: [package]
  match: ['package deployment is unavailable with message']
  broad: true
  means: The package's Deployment has no pod that is ready, and no pod that was read says why
  look: [runtime]
  retry: true
  cure: Look at its pods and their events with `kubectl describe`, and at <logs>. Do not delete the package, since its CRDs would go too.
- id: pod-crashing
  from: kubernetes
  of: [package, workload]
  match: [CrashLoopBackOff, 'has restarted']
  broad: true
  means: <pod|The pod> keeps exiting
  look: [crash, runtime, rbac-manager]
  cure: >-
    The objects do not say why, and its last log does: <logs> --previous. Common causes are an argument in <podTemplate> that
    this version does not know, missing rights, and a panic on one resource, which you can pause.
