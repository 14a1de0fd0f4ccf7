#!/usr/bin/env bash
# Writes every generated file again. Run it at the root of a checkout.
set -euo pipefail

tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
go build -o "$tools/" tool ./cmd/generator
export PATH="$tools:$PATH"

find apis internal/controller -name 'zz_*' -delete
rm -rf package/crds
generator
rm -rf examples-generated
controller-gen object:headerFile=hack/boilerplate.go.txt paths=./apis/... \
	crd:allowDangerousTypes=true,crdVersions=v1 output:artifacts:config=package/crds
angryjet generate-methodsets --header-file=hack/boilerplate.go.txt ./apis/...
