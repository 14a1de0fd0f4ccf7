- replace: "deleteLag: 15s"
  with: "deleteLag: 0s"
