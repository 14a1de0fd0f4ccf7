- replace: "paused: \"true\"}"
  with: "paused: \"false\"}"
