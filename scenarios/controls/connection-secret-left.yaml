- replace: "name: new"
  with: "name: old"
