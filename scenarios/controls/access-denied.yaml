- replace: "outcome: Fail, error: AccessDenied"
  with: "outcome: Succeed"
