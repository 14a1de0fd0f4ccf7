- replace: ", lag: 1h, only: true"
  with: ""
