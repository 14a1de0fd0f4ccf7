- replace: "track: Unfixed"
  with: "track: Fixed"
