# `make release` builds a snapshot with this file, and the release workflow publishes with it.
version: 2
project_name: repro
dist: bin/release

builds:
- &build
  id: repro
  main: ./cmd/repro
  binary: repro
  env: [CGO_ENABLED=0]
  targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64]
  flags: [-trimpath]
  ldflags: ["-s -w -X {{ .ModulePath }}/internal/version.release=v{{ .Version }}"]
- <<: *build
  id: provider
  main: ./cmd/provider
  binary: provider

# repro runs the provider that is beside it, so one archive holds both.
archives:
- name_template: "repro-{{ .Os }}-{{ .Arch }}"
  files: [LICENSE]

checksum:
  name_template: checksums.txt

changelog:
  use: github-native
