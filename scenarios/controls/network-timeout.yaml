- replace: "outcome: Fail, error: NetworkTimeout"
  with: "outcome: Succeed"
