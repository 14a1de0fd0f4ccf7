- replace: |2
    - say: changes the triggers, which cannot change
      patch: resource
      with: {spec: {forProvider: {triggers: {version: "2"}}}}
    - wait: resource.failsWith('requires replacing')
  with: ""
