- replace: "cascade: foreground"
  with: "cascade: background"
