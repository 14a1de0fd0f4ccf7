# crossplane-contrib/provider-upjet-azure#636. A made-up dump in the shape of that report.
---
apiVersion: containerservice.azure.upbound.io/v1beta1
kind: KubernetesClusterNodePool
metadata:
  annotations: {crossplane.io/external-create-pending: '2026-08-15T12:00:00Z', crossplane.io/external-create-succeeded: '2026-08-15T12:00:00Z',
    crossplane.io/external-name: example}
  creationTimestamp: '2026-08-15T12:00:00Z'
  finalizers: [finalizer.managedresource.crossplane.io]
  generation: 4
  name: example
  uid: bffa0b41-4270-466b-83d6-35e59dc00a58
spec:
  deletionPolicy: Delete
  forProvider:
    enableAutoScaling: true
    enableNodePublicIp: false
    kubernetesClusterId: /subscriptions/5b1c7e0a-3f42-4d8e-9a61-0c2d7e8f4a13/resourceGroups/aks/providers/Microsoft.ContainerService/managedClusters/default
    kubernetesClusterIdRef: {name: default}
    maxCount: 5
    maxPods: 49
    minCount: 2
    mode: User
    nodeCount: 1
    orchestratorVersion: 1.26.10
    osDiskSizeGb: 256
    osDiskType: Managed
    osType: Linux
    vmSize: Standard_D4ds_v5
    zones: ['1', '2', '3']
  initProvider: {nodeCount: 1}
  managementPolicies: ['*']
  providerConfigRef: {name: default}
status:
  atProvider:
    enableAutoScaling: true
    enableNodePublicIp: false
    id: /subscriptions/5b1c7e0a-3f42-4d8e-9a61-0c2d7e8f4a13/resourceGroups/aks/providers/Microsoft.ContainerService/managedClusters/default/agentPools/example
    kubernetesClusterId: /subscriptions/5b1c7e0a-3f42-4d8e-9a61-0c2d7e8f4a13/resourceGroups/aks/providers/Microsoft.ContainerService/managedClusters/default
    maxCount: 5
    maxPods: 49
    minCount: 2
    mode: User
    nodeCount: 2
    orchestratorVersion: 1.26.10
    osDiskSizeGb: 256
    osDiskType: Managed
    osType: Linux
    vmSize: Standard_D4ds_v5
    zones: ['1', '2', '3']
  conditions:
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-08-15T12:00:00Z', reason: Success, status: 'True', type: LastAsyncOperation}
---
apiVersion: v1
count: 172
eventTime: null
firstTimestamp: '2026-09-14T09:00:00Z'
involvedObject: {apiVersion: containerservice.azure.upbound.io/v1beta1, kind: KubernetesClusterNodePool, name: example, uid: bffa0b41-4270-466b-83d6-35e59dc00a58}
kind: Event
lastTimestamp: '2026-09-14T11:59:30Z'
message: Successfully requested update of external resource
metadata: {creationTimestamp: '2026-09-14T09:00:00Z', name: example.182ab51a81d664a2, namespace: default, uid: 411ab70a-a138-4674-a26b-d841e1f83dff}
reason: UpdatedExternalResource
reportingComponent: managed/containerservice.azure.upbound.io/v1beta1, kind=kubernetesclusternodepool
source: {component: 'managed/containerservice.azure.upbound.io/v1beta1, kind=kubernetesclusternodepool'}
type: Normal
