- replace: " loseID: true,"
  with: ""
