version: "2"
run:
  build-tags: [xpkg, real, long, aws, upjet]
  timeout: 20m
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, lll, misspell, nilerr, noctx, revive, unconvert, unparam]
  disable: [govet] # `make lint` runs it.
  settings:
    lll: {line-length: 120}
    depguard:
      rules:
        provider:
          files: ["**/internal/provider/**", "**/internal/controller/**", "**/cmd/provider/**", "**/apis/**", "**/config/**"]
          deny:
          - {pkg: github.com/provider-repro/provider-repro/internal/lab, desc: The provider runs in a pod and knows no laboratory.}
          - {pkg: github.com/provider-repro/provider-repro/internal/explain, desc: The provider runs in a pod and knows no diagnosis.}
        lab-and-explain:
          files: ["**/internal/lab/**", "**/internal/explain/**", "**/cmd/repro/**"]
          deny:
          - {pkg: github.com/provider-repro/provider-repro/internal/provider, desc: A provider is reached only through the Kubernetes API.}
          - {pkg: github.com/provider-repro/provider-repro/internal/controller, desc: A provider is reached only through the Kubernetes API.}
          - {pkg: github.com/provider-repro/provider-repro/apis, desc: A provider is reached only through the Kubernetes API.}
        explain:
          files: ["**/internal/explain/**"]
          deny:
          - {pkg: github.com/provider-repro/provider-repro/internal/lab, desc: The diagnosis knows no laboratory.}
          - {pkg: github.com/provider-repro/provider-repro/internal/names, desc: The diagnosis knows no provider of ours.}
        lab:
          files: ["**/internal/lab/**"]
          deny:
          - {pkg: github.com/provider-repro/provider-repro/internal/explain, desc: The laboratory and the diagnosis stand apart.}
        judge:
          files: ["**/internal/lab/judge/**", "**/internal/lab/history/**", "**/internal/lab/scenario/**", "**/internal/lab/plan/**", "**/internal/lab/conclusion/**", "!$test"]
          deny:
          - {pkg: github.com/provider-repro/provider-repro/internal/lab/cluster, desc: Formats and rules need no cluster.}
          - {pkg: github.com/provider-repro/provider-repro/internal/lab/play, desc: Formats and rules need no cluster.}
          - {pkg: github.com/provider-repro/provider-repro/internal/lab/plane, desc: Formats and rules need no cluster.}
          - {pkg: k8s.io/client-go, desc: Formats and rules need no cluster.}
        play:
          files: ["**/internal/lab/play/**", "**/internal/lab/record/**", "**/internal/lab/traffic/**", "**/internal/lab/cluster/**", "!$test"]
          deny:
          - {pkg: github.com/provider-repro/provider-repro/internal/lab/judge, desc: A player is told what to wait for.}
        shared:
          files: ["**/internal/cache/**", "**/internal/crossplane/**", "**/internal/kube/**", "**/internal/names/**", "**/internal/process/**", "**/internal/text/**"]
          deny:
          - {pkg: github.com/provider-repro/provider-repro/internal/provider, desc: Shared packages import none of the three programs.}
          - {pkg: github.com/provider-repro/provider-repro/internal/lab, desc: Shared packages import none of the three programs.}
          - {pkg: github.com/provider-repro/provider-repro/internal/explain, desc: Shared packages import none of the three programs.}
  exclusions:
    generated: strict
    rules:
    - text: "SA1019: resource.Legacy" # The cluster-scoped API needs these.
      linters: [staticcheck]
    - text: "SA1019: .*GetEventRecorderFor" # The runtime's recorder takes only this one.
      linters: [staticcheck]
    - source: "^\\s*// ?\\+kubebuilder:" # A marker cannot be split.
      linters: [lll]
    - path: zz_setup.go # Upjet's template has no "Code generated" line.
      linters: [lll, revive]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/provider-repro/provider-repro]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
