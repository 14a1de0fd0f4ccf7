- replace: "\nsignature:"
  with: |2-
    - restart: provider
    
    signature:
