#!/usr/bin/env bash
# Prints the path of a pinned tool, and first installs it in bin/tools if need be:
# from conda-forge where micromamba is on PATH, and else from source.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
tools=$root/bin/tools
export CGO_ENABLED=0 GOWORK=off

# conda PACKAGE... installs into $dir.
conda() {
	command -v micromamba >/dev/null &&
		micromamba create --yes --quiet --prefix "$dir" --override-channels --channel conda-forge "$@"
}

conda_only() { conda "$@" || { echo "$name needs micromamba on PATH" && false; }; }

source_of() { (cd / && go mod download -json "$1" | sed -n 's/^\t"Dir": "\(.*\)",$/\1/p'); }

# from_source MODULE@VERSION PACKAGE OUTPUT [LINKER FLAG] builds inside the module itself,
# because `go install` refuses one that has replace directives.
from_source() {
	local source
	source=$(source_of "$1")
	go build -C "${source:?cannot download $1}" -buildvcs=false -ldflags="-s -w ${4:-}" -o "$3" "$2"
}

# provider NAME VERSION picks a provider of crossplane-contrib. It is installed with its CRDs in
# ../crds and its examples in ../examples. Its own go.mod keeps its old runtime.
provider() {
	name=$1 version=$2
	install() {
		local module=github.com/crossplane-contrib/$name@v$version
		from_source "$module" ./cmd/provider "$dir/bin/$name"
		cp -R "$(source_of "$module")"/{package/crds,examples} "$dir/"
		chmod -R u+w "$dir"
	}
}

# The module that pins Crossplane core pins its CLI too.
pins=$root/internal/lab/plane/crossplane

name=${1:?usage: hack/tool.sh NAME}
program=
case $name in
golangci-lint)
	version=2.12.2
	install() { conda "$name=$version" || from_source "github.com/golangci/golangci-lint/v2@v$version" ./cmd/golangci-lint "$dir/bin/$name"; }
	;;
actionlint)
	version=1.7.12
	install() { conda "$name=$version" || from_source "github.com/rhysd/actionlint@v$version" ./cmd/actionlint "$dir/bin/$name"; }
	;;
goreleaser)
	version=2.11.2
	install() { conda "$name=$version" || from_source "github.com/goreleaser/goreleaser/v2@v$version" . "$dir/bin/$name"; }
	;;
kubectl-krew)
	version=0.5.0
	install() { conda "$name=$version" || from_source "sigs.k8s.io/krew@v$version" ./cmd/krew "$dir/bin/$name"; }
	;;
prometheus)
	version=2.34.0
	# The next release, 2.35, is the first that is tagged as a Go module. Its old x/net calls
	# private functions of package syscall, which the linker refuses unless it is told not to check.
	install() { conda "$name=$version" || from_source github.com/prometheus/prometheus@v0.35.0 ./cmd/prometheus "$dir/bin/$name" -checklinkname=0; }
	;;
terraform) # With hashicorp/null and hashicorp/random, in ../plugins.
	version=1.15.5
	install() {
		conda "terraform=$version" terraform-provider-null=3.3.0 terraform-provider-random=3.9.0 && return
		# Later releases need nested modules, which a download of the module leaves out.
		from_source github.com/hashicorp/terraform@v1.5.7 . "$dir/bin/$name"
		# The providers' releases are no valid Go modules, so they come from their registry.
		printf 'terraform {\nrequired_providers {\nnull = "3.3.0"\nrandom = "3.9.0"\n}\n}\n' >"$dir/main.tf"
		CHECKPOINT_DISABLE=1 "$dir/bin/$name" -chdir="$dir" providers mirror "$dir/plugins"
	}
	;;
provider-http) provider provider-http 1.0.14 ;;
provider-kubernetes) provider provider-kubernetes 1.2.1 ;;
provider-kubernetes-old) provider provider-kubernetes 0.17.1 ;;
provider-sql) provider provider-sql 0.16.0 ;;
postgres)
	version=18.6
	install() { conda_only "postgresql=$version"; }
	;;
vault)
	version=2.0.1
	install() { conda_only "vault=$version"; }
	;;
terraform-vault) # With hashicorp/vault, in ../plugins.
	version=1.5.7 program=terraform
	install() { conda_only "terraform=$version" terraform-provider-vault=5.9.0; }
	;;
upjet-vault | upjet-vault-family) # A generated checkout, whose folder is printed. It is made again when its sources change.
	version=$(
		cd "$root"
		{
			grep github.com/crossplane/ go.mod
			find test/upjet/generate.sh test/upjet/testdata/provider-vault -type f | LC_ALL=C sort | xargs cat
		} | cksum | cut -d' ' -f1
	)
	install() {
		local from
		if [[ $name == *-family ]]; then
			from=$("$root/hack/tool.sh" upjet-vault)
			"$root/test/upjet/generate.sh" family "$dir" "$from"
		else
			from=$("$root/hack/tool.sh" terraform-vault)
			"$root/test/upjet/generate.sh" single "$dir" "${from%/bin/terraform}"
		fi
	}
	;;
provider-aws) # It is large, and compiles much sooner with no optimization.
	export GOFLAGS="${GOFLAGS:-} '-gcflags=all=-N -l -dwarf=false'"
	provider provider-aws 0.58.0
	;;
provider-aws-leaky) # For a test: it takes a deleted Role for gone, and so never deletes one.
	export GOFLAGS="${GOFLAGS:-} '-gcflags=all=-N -l -dwarf=false'"
	version=0.58.0
	install() {
		mkdir -p "$dir/examples"
		cp -R "$(source_of "github.com/crossplane-contrib/provider-aws@v$version")" "$dir/source"
		chmod -R u+w "$dir"
		sed -i 's/ResourceExists: *true/ResourceExists: !meta.WasDeleted(cr)/' "$dir/source/pkg/controller/iam/role/controller.go"
		go build -C "$dir/source" -buildvcs=false -ldflags='-s -w' -o "$dir/bin/$name" ./cmd/provider
		rm -rf "$dir/source"
	}
	;;
moto) # An emulator of AWS. It is written in Python, so it needs micromamba.
	name=moto_server version=5.1.22
	install() { conda_only "moto=$version" flask flask-cors; }
	;;
crossplane) # Built as repro builds core, so that the two share Go's build cache.
	version=$(awk '$1 == "github.com/crossplane/cli/v2" { print $2 }' "$pins.mod")
	install() {
		mkdir -p "$dir"
		cp "$pins.mod" "$dir/go.mod"
		cp "$pins.sum" "$dir/go.sum"
		GOTOOLCHAIN=go1.27.3 go build -C "$dir" -buildvcs=false -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w' -o "bin/$name" github.com/crossplane/cli/v2/cmd/crossplane
	}
	;;
*)
	echo "hack/tool.sh: there is no tool $name" >&2
	exit 2
	;;
esac

dir=$tools/$name-$version
if [[ ! -e $dir/installed || $name == provider-* && ! -d $dir/examples ]]; then
	echo "Installing $name $version" >&2
	rm -rf "$dir"
	install >&2
	touch "$dir/installed"
fi
case $name in
upjet-*) echo "$dir" ;;
*) echo "$dir/bin/${program:-$name}" ;;
esac
