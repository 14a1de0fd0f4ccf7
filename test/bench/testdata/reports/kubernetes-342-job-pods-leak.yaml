# crossplane-contrib/provider-kubernetes#342
# Steps: create an Object with a Job, wait for its Pods, delete the Object.
# Right result: the Pods go too. (Bug: Delete has no propagation policy, so they are orphaned.)
# Flags: --only lifecycle
# Found as: leak.*[pP]od
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: test-job, namespace: default}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: kubernetes-provider}
  forProvider:
    manifest:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: "test-job-${Rand.RFC1123Subdomain}", namespace: default}
      spec:
        template:
          spec:
            containers: [{name: busybox, image: busybox, command: [/bin/sh, -c, "exit 1"]}]
            restartPolicy: Never
