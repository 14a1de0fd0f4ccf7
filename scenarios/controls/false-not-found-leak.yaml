- replace: "outcome: NotFound"
  with: "outcome: Fail"
