#!/usr/bin/env bash
# Plays a short match in Firefox, or with the Windows programs under Wine, and exits with 0 only if it worked. Needs Linux.
# Usage: scripts/elsewhere.sh firefox|wine [FOLDER]
# The folder, if one is given, gets the logs and screenshots.
set -euo pipefail

fail() {
	echo "elsewhere: $1" >&2
	exit "${2:-1}"
}

usage="usage: scripts/elsewhere.sh firefox|wine [FOLDER]"
[[ $# -ge 1 && $# -le 2 && $1 =~ ^(firefox|wine)$ && ${2:-} != -* ]] || fail "$usage" 2
place=$1
root=$(cd "$(dirname "$0")/.." && pwd)

# Each of these files has: tools, which lists commands with their Debian packages; prepare, which runs with a network; and
# match, which runs without one.
. "$root/scripts/elsewhere/match.sh"
. "$root/scripts/elsewhere/$place.sh"

if [ -n "${ELSEWHERE_DIR:-}" ]; then # this is the second run, inside the namespaces
	cd "$ELSEWHERE_DIR"
	start_display
	match
	exit
fi

command -v go >/dev/null || fail "Go is missing: install it from go.dev"
missing=()
for tool in unshare:util-linux ip:iproute2 Xvfb:xvfb xdotool:xdotool xclip:xclip import:imagemagick "${tools[@]}"; do
	command -v "${tool%%:*}" >/dev/null || missing+=("${tool#*:}")
done
((${#missing[@]} == 0)) || fail "some programs are missing. On Debian: sudo apt-get install ${missing[*]}"

# When the first process of a namespace ends, the kernel ends all the others there, and none outside it.
isolated=(unshare --map-root-user --net --pid --fork --kill-child --mount-proc)
"${isolated[@]}" true || fail "this system does not let you make namespaces: allow unprivileged user namespaces, or run as root"

kept=
if [ $# = 2 ]; then
	mkdir -p "$2"
	kept=$(cd "$2" && pwd)
fi
tmp=$(mktemp -d)
finish() {
	[ -z "$kept" ] || find "$tmp" -maxdepth 1 \( -name '*.log' -o -name '*.png' \) -exec cp {} "$kept" \;
	rm -rf "$tmp"
}
trap finish EXIT

cd "$root"
unset GOOS GOARCH
echo "building"
go build -o "$tmp/" ./cmd/server
prepare
ELSEWHERE_DIR=$tmp "${isolated[@]}" "$root/scripts/elsewhere.sh" "$place"
echo "it works in $place"
