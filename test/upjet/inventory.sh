#!/usr/bin/env bash
# Prints a line for each thing that the examples can make in Vault.
set -euo pipefail

# ask PATH prints Vault's answer. An empty list is a 404.
ask() {
	local answer
	answer=$(curl -sS -w ' %{http_code}' -H 'X-Vault-Token: dev-root-token' "http://127.0.0.1:8200/v1/$1")
	[[ $answer == *' 200' || $answer == *' 404' ]] && echo "$answer"
}

for table in mounts auth; do
	ask "sys/$table" | grep -oE '"[^"]+/":\{' | tr -d '":{' | sort -u | sed "s|^|$table |"
done
for list in sys/policies/{acl,password} identity/{entity,entity-alias,group}/id identity/oidc/{key,scope} auth/token/accessors; do
	ask "$list?list=true" | sed -n 's/.*"keys":\[\([^]]*\)\].*/\1/p' | tr -d '"' | tr , '\n' | sed "s|^|$list |"
done
