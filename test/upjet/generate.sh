#!/usr/bin/env bash
# generate.sh single DIR TERRAFORM makes a checkout of the provider in testdata, with upjet's own generator.
# TERRAFORM is a folder with bin/terraform and Vault's plugin.
# generate.sh family DIR SINGLE makes the checkout of a family from that one.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
layout=$1 dir=$2 from=$3
export PATH="$dir/.cache/generators:$PATH" GOFLAGS="${GOFLAGS:-} -buildvcs=false"

if [[ $layout == family ]]; then
	cp -R "$from" "$dir"
	cd "$dir"
	rm -r installed cmd/provider internal/controller/*/zz_setup.go
	generator family
	rm -rf examples-generated
	exit
fi

cp -R "$root/test/upjet/testdata/provider-vault" "$dir"
cd "$dir"
# With this project's own modules, most of it is compiled already.
sed '1s|.*|module example.org/provider-vault|' "$root/go.mod" >go.mod
cp "$root/go.sum" .

# Terraform and its plugin go where the template's Makefile leaves them.
tools=.cache/tools/$(go env GOOS)_$(uname -m)
mkdir -p "$tools" .work/terraform/.terraform
ln -s "$from/bin/terraform" "$tools/terraform-1.5.7"
echo '{"terraform": {"required_providers": {"vault": {"source": "hashicorp/vault"}}}}' >.work/terraform/main.tf.json
export CHECKPOINT_DISABLE=1
"$from/bin/terraform" -chdir=.work/terraform init -plugin-dir="$from/plugins" >/dev/null
"$from/bin/terraform" -chdir=.work/terraform providers schema -json >config/schema.json

go build -ldflags='-s -w' -o .cache/generators/ tool ./cmd/generator
generator first-release
generator single
rm -rf examples-generated
controller-gen object:headerFile=hack/boilerplate.go.txt paths=./apis/... \
	crd:allowDangerousTypes=true,crdVersions=v1 output:artifacts:config=package/crds
# The conversions do not compile until angryjet has written its methods, and it reads only what compiles.
spokes=(apis/*/*/*/zz_generated.conversion_spokes.go)
for file in "${spokes[@]}"; do mv "$file" "$file.later"; done
angryjet generate-methodsets --header-file=hack/boilerplate.go.txt ./apis/...
for file in "${spokes[@]}"; do mv "$file.later" "$file"; done

# Each example is there in both scopes. A cluster-scoped resource names the namespace of each Secret.
cp -R examples/namespaced examples/cluster
for file in examples/cluster/*/*.yaml; do
	awk '
		/^apiVersion:/ { isSecret = $2 == "v1"; sub(/vault\.m\./, "vault.") }
		/^kind:/ { sub(/ClusterProviderConfig/, "ProviderConfig") }
		/^  namespace:/ && !isSecret { next }
		{ print }
		/Secret(To)?Ref:$/ { sub(/[a-zA-Z].*/, "  namespace: crossplane-system"); print }
	' "examples/namespaced/${file#examples/cluster/}" >"$file"
done
