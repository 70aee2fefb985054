#!/usr/bin/env bash
# Builds release archives, with checksums and third-party licences. Needs Go, tar and zip.
set -euo pipefail

all=(linux/amd64 linux/arm64 windows/amd64 windows/arm64 darwin/amd64 darwin/arm64)
usage="usage: scripts/release.sh [-o FOLDER] [-v VERSION] [OS/ARCH ...]
The defaults are dist, what git describe says, and: ${all[*]}"

fail() {
	echo "release: $1" >&2
	exit "${2:-1}"
}

root=$(cd "$(dirname "$0")/.." && pwd)
out=$root/dist version=
while getopts :o:v:h option; do
	case $option in
	o) out=$OPTARG ;;
	v) version=$OPTARG ;;
	h) echo "$usage" && exit ;;
	:) fail "-$OPTARG needs a value (see -h)" 2 ;;
	*) fail "there is no option -$OPTARG (see -h)" 2 ;;
	esac
done
shift $((OPTIND - 1))
[ $# -gt 0 ] || set -- "${all[@]}"
for target; do
	printf '%s\n' "${all[@]}" | grep -xF -- "$target" >/dev/null || fail "\"$target\" is not one of: ${all[*]}" 2
	[[ $target != windows/* ]] || command -v zip >/dev/null || fail "the archives for Windows need zip"
done
[ -n "$version" ] || version=$(git -C "$root" describe --tags --always --dirty 2>/dev/null) ||
	fail "git cannot tell the version: give one with -v" 2
[[ $version =~ ^[A-Za-z0-9][A-Za-z0-9.+_-]*$ ]] || fail "the version \"$version\" may hold only letters, digits and . + _ -" 2

mkdir -p "$out"
out=$(cd "$out" && pwd)
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
cd "$root"
unset GOOS GOARCH
export CGO_ENABLED=0 GOAMD64=v1 GOARM64=v8.0
# Fused multiply-adds round differently, and would have an arm64 client mispredict an amd64 server now and then.
flags=(-trimpath -gcflags=all=-d=fmahash=qn)

# That flag is one of the compiler's debugging aids, and may change. So prove it where the compiler would fuse: on
# arm64, or with GOAMD64=v3. The test skips itself in a build that fuses, so only a pass will do.
check_physics() {
	local test=TestChaoticSceneEndsInThePinnedState log
	echo "checking the physics" >&2
	if ! log=$(GOAMD64=v3 go test "${flags[@]}" -count 1 -v -run "^$test\$" ./physics 2>&1) || [[ $log != *"--- PASS: $test"* ]]; then
		echo "$log" >&2
		fail "the physics did not end in its pinned state with the release flags"
	fi
}

. scripts/licences.sh

check_physics
# Both programs carry the page. Its built files are laid over the source, and so never lie in it.
echo "building the page" >&2
go run ./internal/web/bundle/mksite "$tmp/page" Hindsight "$(go list ./cmd/client)"
bundle=$root/internal/web/bundle
printf '{"Replace": {"%s": "%s", "%s": "%s", "%s": "%s"}}' "$bundle/hindsight.pack" "$tmp/page/hindsight.pack" \
	"$bundle/hindsight.brotli" "$tmp/page/hindsight.brotli" "$bundle/wasm_exec.js" "$tmp/page/wasm_exec.js" >"$tmp/overlay.json"
flags+=(-tags carry -overlay "$tmp/overlay.json")
archives=()
for target; do
	export GOOS=${target%/*} GOARCH=${target#*/}
	name=hindsight-$version-${GOOS/darwin/macos}-$GOARCH
	echo "building $name" >&2
	go build "${flags[@]}" -ldflags "-s -w -X $(go list -m)/internal/cli.version=$version" -o "$tmp/$name/" ./cmd/client ./cmd/server
	scripts/docs.sh "$tmp/$name"
	licences "$tmp/$name/licences" ./cmd/client ./cmd/server
	GOOS=js GOARCH=wasm licences "$tmp/$name/licences" ./cmd/client
	if [ "$GOOS" = windows ]; then
		archive=$name.zip
		(cd "$tmp" && zip -qrX "$archive" "$name")
	else
		archive=$name.tar.gz
		tar -C "$tmp" -czf "$tmp/$archive" "$name"
	fi
	archives+=("$archive")
done

# Nothing is published until all is built, so a failure leaves no half of a release.
cd "$tmp"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" "${archives[@]}" >"hindsight-$version-SHA256SUMS"
for file in "${archives[@]}" "hindsight-$version-SHA256SUMS"; do
	cp "$file" "$out"
	echo "$out/$file"
done
