version: "2"
run:
  build-tags: [xpkg]
  timeout: 20m
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, noctx, revive, unconvert, unparam]
  disable: [govet] # `make lint` runs it.
  exclusions:
    generated: strict
    rules:
    - text: "SA1019: resource.Legacy" # The cluster-scoped API needs these.
      linters: [staticcheck]
    - text: "SA1019: .*GetEventRecorderFor" # The runtime's recorder takes only this one.
      linters: [staticcheck]
    - path: zz_setup.go # Upjet's template has no "Code generated" line.
      linters: [revive]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/provider-repro/provider-repro]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
