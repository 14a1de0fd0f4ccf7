- replace: "\nprovoke:"
  with: "\nneeds: {providerArgs: [--poll=1s]}\nprovoke:"
