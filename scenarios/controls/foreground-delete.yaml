- replace: "track: Unfixed"
  with: "usageFinalizer: true"
