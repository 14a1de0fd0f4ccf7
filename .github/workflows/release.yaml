name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
  packages: write
jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@v4
      with:
        fetch-depth: 0
    - uses: actions/setup-go@v5
      with:
        go-version-file: go.mod
    - uses: mamba-org/setup-micromamba@v2
    - uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ secrets.GITHUB_TOKEN }}
    - name: Build and push the package
      run: make xpkg.push ARCHES="amd64 arm64" VERSION="$GITHUB_REF_NAME" REGISTRY="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}"
    - name: Publish the archives and the krew manifest
      run: |
        make release RELEASEFLAGS= REPOSITORY="$GITHUB_REPOSITORY"
        gh release upload "$GITHUB_REF_NAME" bin/release/crossplane-explain.yaml
      env:
        GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
