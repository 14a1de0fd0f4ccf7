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
    - uses: actions/setup-go@v5
      with:
        go-version-file: go.mod
    - uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ secrets.GITHUB_TOKEN }}
    - name: Build and push the package
      run: make xpkg.push ARCHES="amd64 arm64" VERSION="$GITHUB_REF_NAME" REGISTRY="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}"
    - name: Build repro, with the provider that it runs
      run: |
        mkdir -p bin/release
        for platform in linux-amd64 linux-arm64 darwin-amd64 darwin-arm64; do
          CGO_ENABLED=0 GOOS="${platform%-*}" GOARCH="${platform#*-}" go build -ldflags='-s -w' -o "bin/$platform/" ./cmd/provider ./cmd/repro
          tar -czf "bin/release/repro-$platform.tar.gz" -C "bin/$platform" repro provider -C "$PWD" LICENSE
        done
        (cd bin/release && sha256sum -- *.tar.gz > checksums.txt)
    - name: Attach them to the release
      run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes bin/release/*
      env:
        GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
