- replace: "\n  track: Fixed\n"
  with: "\n  usageFinalizer: true\n"
