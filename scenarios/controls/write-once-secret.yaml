- replace: "      annotations: {crossplane.io/external-name: \"${Run}\"}\n"
  with: ""
- replace: "      managementPolicies: [Observe]\n"
  with: ""
