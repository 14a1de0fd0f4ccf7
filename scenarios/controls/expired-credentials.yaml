- replace: "2020-"
  with: "2999-"
