- replace: "- say: deletes the namespace;"
  with: |2-
    - delete: objects.get('Usage', 'keep')
    - wait: objects.get('Usage', 'keep').gone()
    - say: deletes the namespace;
