- replace: "outcome: Crash"
  with: "outcome: Fail"
