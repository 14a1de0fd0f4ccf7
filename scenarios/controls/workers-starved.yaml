- replace: "copies: 10"
  with: "copies: 9"
