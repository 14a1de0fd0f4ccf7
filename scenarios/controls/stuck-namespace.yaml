- replace: "Unfixed"
  with: "Fixed"
