#!/usr/bin/env bash
# Measures how long the desktop client and the page take to join, with a password and without: from the log's
# "connecting" to its "live", over loopback in a network namespace. Needs Linux, Xvfb, xdotool and Chromium.
# Usage: scripts/joining.sh [RUNS]
set -euo pipefail
cd "$(dirname "$0")/.."
runs=${1:-5}

if [ -z "${JOINING_DIR:-}" ]; then
	JOINING_DIR=$(mktemp -d)
	export JOINING_DIR
	trap 'rm -rf "$JOINING_DIR"' EXIT
	go build -o "$JOINING_DIR/" ./cmd/...
	GOOS=js GOARCH=wasm go list -deps ./cmd/client >/dev/null # fetches the page's libraries while there is a network
	unshare --map-root-user --net "scripts/$(basename "$0")" "$runs"
	exit
fi

tmp=$JOINING_DIR
xvfb= server= client=
stop() { for pid in "$@"; do kill "$pid" && wait "$pid" || true; done; }
trap 'stop $client $server $xvfb' EXIT
ip link set lo up
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -nolisten unix -noreset 3>"$tmp/display" 2>/dev/null &
xvfb=$!
until [ -s "$tmp/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$tmp/display")
export DISPLAY

# await PATTERN FILE
await() {
	for _ in $(seq 3000); do
		if grep -qs "$1" "$2"; then return; fi
		sleep 0.2
	done
	echo "waited in vain for '$1' in:" >&2
	cat "$2" >&2
	exit 1
}

# logged_at MESSAGE FILE prints the time of a log's first such line, in milliseconds.
logged_at() { date -d "$(grep -m1 -oP "time=\K\S+(?= level=INFO msg=$1)" "$2")" +%s%3N; }

# report FILE waits for the client to be live, prints how long that took, and ends it.
report() {
	await msg=live "$1"
	printf ' %d' $(($(logged_at live "$1") - $(logged_at connecting "$1")))
	stop "$client"
	client=
}

for password in "" barley; do
	flags=()
	if [ -n "$password" ]; then flags=(-password "$password"); fi
	"$tmp/server" -listen 127.0.0.1 -web 127.0.0.1:8080 -record off -checkpoint=false -data "$tmp/data" "${flags[@]}" \
		>/dev/null 2>"$tmp/server$password.log" &
	server=$!
	await 'the page is ready' "$tmp/server$password.log"

	printf 'desktop, password "%s", ms:' "$password"
	for _ in $(seq "$runs"); do
		data=$(mktemp -d -p "$tmp")
		"$tmp/client" -connect 127.0.0.1 -name Ada -data "$data" "${flags[@]}" 2>/dev/null &
		client=$!
		report "$data/logs/client1.log"
	done

	printf '\npage, password "%s", ms:' "$password"
	for _ in $(seq "$runs"); do
		data=$(mktemp -d -p "$tmp")
		chromium --no-sandbox --test-type --no-first-run --user-data-dir="$data" --disable-background-networking \
			--disable-dev-shm-usage --no-proxy-server --enable-logging=stderr --use-angle=swiftshader --enable-unsafe-swiftshader \
			--window-size=640,360 --window-position=0,0 http://127.0.0.1:8080/ >/dev/null 2>"$data/console" &
		client=$!
		await msg=arrived "$data/console"
		xdotool search --sync --onlyvisible --name Hindsight windowfocus --sync mousemove 20 300 sleep 4
		if [ -n "$password" ]; then xdotool key Tab sleep 2 type --delay 300 "$password"; fi
		xdotool sleep 1 key Return
		report "$data/console"
	done
	printf '\n'
	stop "$server"
	server=
done
echo "load average: $(cut -d' ' -f1-3 /proc/loadavg), on $(nproc) cores"
