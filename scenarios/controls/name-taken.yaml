- replace: "outcome: Hang, when: AfterApply"
  with: "outcome: Succeed"
