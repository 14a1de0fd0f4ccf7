- replace: |2
    ---
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata:
      name: v1.${Run}.example.org
    spec:
      group: ${Run}.example.org
      version: v1
      groupPriorityMinimum: 100
      versionPriority: 100
      service: {namespace: "${Run}", name: nobody}
  with: ""
