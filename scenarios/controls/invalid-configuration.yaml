- replace: "length: 8"
  with: "length: 12"
