- replace: "track: Stock"
  with: "track: SkipWhenDeleted"
