- replace: "data: {separator: null}"
  with: "data: {separator: \"-\"}"
