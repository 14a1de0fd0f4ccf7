- replace: "{namespace: \"${Run}\","
  with: "{namespace: \"${Run}-vault\","
