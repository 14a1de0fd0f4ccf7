- replace: "track: Fixed"
  with: "pausedMessage: Explicit"
