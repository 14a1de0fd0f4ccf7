- replace: "track: Unfixed"
  with: "track: SkipWhenDeleted"
