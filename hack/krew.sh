#!/usr/bin/env bash
# Prints the krew manifest that installs `repro explain` as `kubectl crossplane-explain`.
set -euo pipefail

usage='usage: hack/krew.sh RELEASE-FOLDER OWNER/REPOSITORY'
release=${1:?$usage}
home=https://github.com/${2:?$usage}
version=v$(sed 's/.*"version":"\([^"]*\)".*/\1/' "$release/metadata.json")

cat <<END
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: crossplane-explain
spec:
  version: $version
  homepage: $home
  shortDescription: Say why a namespace or Crossplane object is stuck
  description: |
    Finds what holds a namespace, a claim, a composite or a managed resource,
    and prints a remedy to paste. It only reads the cluster.
  platforms:
END
while read -r sum archive; do
	IFS=-. read -r _ os arch _ <<<"$archive"
	cat <<END
  - selector: {matchLabels: {os: $os, arch: $arch}}
    uri: $home/releases/download/$version/$archive
    sha256: $sum
    files: [{from: repro, to: .}, {from: LICENSE, to: .}]
    bin: repro
END
done <"$release/checksums.txt"
