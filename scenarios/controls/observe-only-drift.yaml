- replace: "[Observe]"
  with: "[Observe, Create, Update, Delete]"
