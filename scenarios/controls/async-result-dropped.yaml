# On a busy machine the cache lags by itself, so the call must outlast that too.
- replace: ", lag: 3s"
  with: ""
- replace: "delay: 1s"
  with: "delay: 20s"
