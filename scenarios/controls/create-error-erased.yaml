- replace: "when: AfterApply"
  with: "when: BeforeApply"
