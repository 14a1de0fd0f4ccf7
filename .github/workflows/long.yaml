name: Long tests
on:
  schedule:
  - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  long:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
    - uses: actions/checkout@v4
      with:
        fetch-depth: 0 # A test upgrades from the last release.
    - uses: actions/setup-go@v5
      with:
        go-version-file: go.mod
    - uses: mamba-org/setup-micromamba@v2
    - name: Allow the user namespaces that the tests make
      run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
    - run: make test-slow
    - run: make test-long
    - run: make test-aws
    - run: make test-upjet
