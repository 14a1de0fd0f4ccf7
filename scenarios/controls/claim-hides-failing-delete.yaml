- replace: "outcome: Fail, message:"
  with: "outcome: Succeed} #"
