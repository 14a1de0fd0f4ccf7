- replace: "parentRef: {name: subject}"
  with: "tags: {}"
