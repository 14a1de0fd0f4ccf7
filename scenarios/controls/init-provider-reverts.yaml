- replace: "\n  initProvider:"
  with: "\n  managementPolicies: [Observe, Create, Update, Delete]\n  initProvider:"
