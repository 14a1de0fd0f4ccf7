apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: namesake-f1ed
symptom: A config is held by a namesake's users
description: 'repro check found this when it deleted a ProviderConfig that nothing uses, while a ProviderConfig of the same name was in use. Expected: a config that nothing uses goes.'
needs:
  providerArgs:
  - --max-reconcile-rate=100
  - --debug
provoke:
- apply: manifests
- repeat: 3
  until: usages.size() > 0
  steps:
  - wait: usages.size() > 0
    atMost: 5s
    lasting: 1.5s
  - if: '!(usages.size() > 0)'
    say: annotates the resources, which starts a reconcile
    patch: resources
    with:
      metadata:
        annotations:
          repro.crossplane.io/wake: ${seconds}
- for: the steps so far to end as in a clean run
  expect: '!(usages.size() == 0 && !resources.all(r, r.healthy()))'
- wait: resources.all(r, r.healthy())
  atMost: 6.26s
- create:
    apiVersion: v1
    kind: Namespace
    metadata:
      name: other-${Run}
- create:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    metadata:
      name: default-${Run}
      namespace: other-${Run}
    spec:
      credentials:
        secretRef:
          key: kubeconfig
          name: kubeconfig
          namespace: crossplane-system
        source: Secret
- wait: objects.get('ProviderConfig', 'other-${Run}/default-${Run}').field('metadata.finalizers') != ''
  atMost: 3s
- delete: objects.get('ProviderConfig', 'other-${Run}/default-${Run}')
- wait: objects.get('ProviderConfig', 'other-${Run}/default-${Run}').gone()
  atMost: 15s
signature:
- expect: '!objects.get(''ProviderConfig'', ''other-${Run}/default-${Run}'').gone()'
  absent:
    because: the provider behaves as expected
  found: the ProviderConfig stays, and counts ${objects.get('ProviderConfig', 'other-${Run}/default-${Run}').field('status.users')} users
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${Run}
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  name: default-${Run}
  namespace: ${Run}
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: kubeconfig
      namespace: crossplane-system
    source: Secret
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: r-${Run}
  namespace: ${Run}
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
        namespace: default
  providerConfigRef:
    kind: ProviderConfig
    name: default-${Run}
