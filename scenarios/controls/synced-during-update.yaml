- replace: "\n  faults:"
  with: "\n  asyncCondition: ReconcilePending\n  faults:"
