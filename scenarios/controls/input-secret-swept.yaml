- replace: "delete: objects.get('Secret', 'input')"
  with: "delete: objects.get('Secret', 'another')"
