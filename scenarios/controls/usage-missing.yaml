- replace: "track: Stock"
  with: "track: Fixed"
