- replace: "Update, Delete"
  with: "Update, Delete, LateInitialize"
