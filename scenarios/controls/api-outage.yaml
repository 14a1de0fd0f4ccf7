- replace: "- say: deletes the resource"
  with: |2-
    - {patch: config, with: {spec: {faults: null}}}
    - wait: resource.healthy()
    - say: deletes the resource
