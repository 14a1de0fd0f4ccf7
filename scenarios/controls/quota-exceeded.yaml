- replace: "outcome: Fail, error: QuotaExceeded"
  with: "outcome: Succeed"
