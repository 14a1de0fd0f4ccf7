# The rights that Crossplane's RBAC manager gives a provider with safe-start.
# `make test-package` compares them with the role that it really writes.
apiVersion: v1
kind: Namespace
metadata: {name: crossplane-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: provider-repro, namespace: crossplane-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: provider-repro}
rules:
- apiGroups: [null.repro.crossplane.io, null.repro.m.crossplane.io]
  resources: [resources, resources/status]
  verbs: [get, list, watch, update, patch, create]
- apiGroups: [random.repro.crossplane.io, random.repro.m.crossplane.io]
  resources: [ids, ids/status, passwords, passwords/status]
  verbs: [get, list, watch, update, patch, create]
- apiGroups: [repro.crossplane.io, repro.m.crossplane.io]
  resources: [providerconfigusages, providerconfigusages/status]
  verbs: [get, list, watch, update, patch, create]
- apiGroups: [repro.crossplane.io, repro.m.crossplane.io]
  resources: [providerconfigs, providerconfigs/status]
  verbs: [get, list, watch, update, patch, create]
- apiGroups: [repro.m.crossplane.io]
  resources: [clusterproviderconfigs, clusterproviderconfigs/status]
  verbs: [get, list, watch, update, patch, create]
- apiGroups:
  - repro.crossplane.io
  - repro.m.crossplane.io
  - null.repro.crossplane.io
  - null.repro.m.crossplane.io
  - random.repro.crossplane.io
  - random.repro.m.crossplane.io
  resources: ["*/finalizers"]
  verbs: [update]
- apiGroups: ["", coordination.k8s.io]
  resources: [secrets, configmaps, events, leases]
  verbs: ["*"]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: provider-repro}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: provider-repro}
subjects:
- {kind: ServiceAccount, name: provider-repro, namespace: crossplane-system}
