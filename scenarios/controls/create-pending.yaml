- replace: "outcome: Crash, when: AfterApply"
  with: "outcome: Succeed"
