- replace: "conditionalUpdates: true"
  with: "conditionalUpdates: false"
