#!/usr/bin/env bash
# Fails if generating changes a file, or if go.mod is not tidy.
set -euo pipefail

before=$(mktemp -d)
trap 'rm -rf "$before"' EXIT
generated=(apis internal/controller package/crds scenarios docs)
tar -c "${generated[@]}" | tar -x -C "$before"

make --silent generate
for dir in "${generated[@]}"; do
	diff -ru "$before/$dir" "$dir" || {
		echo "Generated files were out of date. They are current now: commit them." >&2
		exit 1
	}
done
go mod tidy -diff
