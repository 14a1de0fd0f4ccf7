- replace: |2
    - say: annotates the claim with crossplane.io/paused
      patch: resource
      with: {metadata: {annotations: {crossplane.io/paused: "true"}}}
    - wait: resource.paused()
  with: ""
