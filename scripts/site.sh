#!/usr/bin/env bash
# Builds the static site: solo play, the lab, the viewer and joining by an invite, for any file host. Needs Go.
set -euo pipefail

fail() {
	echo "site: $1" >&2
	exit "${2:-1}"
}

root=$(cd "$(dirname "$0")/.." && pwd)
[[ $# -le 1 && ${1:-} != -* ]] || fail "usage: scripts/site.sh [FOLDER]; the default is dist/site" 2
out=${1:-$root/dist/site}
mkdir -p "$out"
out=$(cd "$out" && pwd)
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
cd "$root"
unset GOOS GOARCH
. scripts/licences.sh

go run ./internal/web/bundle/mksite "$out" Hindsight "$(go list ./cmd/client)"
GOOS=js GOARCH=wasm licences "$out/licences" ./cmd/client
licence LICENSE "$out/LICENSE"
echo "$out"
