#!/usr/bin/env bash
# Measures how long a first visit takes, from opening the link to being live in the match, in headless Chromium over plain http.
# The link is to watch, which skips the form. Needs Linux, iproute2 and Chromium, and runs in a network namespace.
# Usage: scripts/loading.sh [RUNS [RATE]]; the defaults are 3 and 10mbit. SERVER may name another build of the server.
set -euo pipefail
runs=${1:-3} rate=${2:-10mbit}

if [ -z "${LOADING_DIR:-}" ]; then
	LOADING_DIR=$(mktemp -d)
	export LOADING_DIR
	trap 'rm -rf "$LOADING_DIR"' EXIT
	script=$(realpath "$0")
	if [ -z "${SERVER:-}" ]; then
		cd "$(dirname "$script")/.."
		go build -o "$LOADING_DIR/" ./cmd/server
		GOOS=js GOARCH=wasm go list -deps ./cmd/client >/dev/null # fetches the page's libraries while there is a network
	fi
	unshare --map-root-user --net "$script" "$runs" "$rate"
	exit
fi

tmp=$LOADING_DIR
server= browser=
stop() { for pid in "$@"; do kill "$pid" && wait "$pid" || true; done; }
trap 'stop $browser $server' EXIT

# Both ends are in this namespace, so loopback carries every packet, and is what is slowed. WebRTC wants another interface too.
ip link set lo up mtu 1500
ip link add near type veth peer name far
ip address add 198.18.0.1/24 dev near
ip link set near up
ip link set far up
ip route add default via 198.18.0.2
tc qdisc add dev lo root tbf rate "$rate" burst 32kb latency 50ms

# first PATTERN FILE prints what a pattern first matches, once it does.
first() { timeout 600 grep -m1 -oP "$1" < <(tail -n +1 -f --pid $$ "$2"); }

touch "$tmp/log"
"${SERVER:-$tmp/server}" -web 198.18.0.1:8080 -bots 0 -spectator-delay 0 -record off -checkpoint=false -data "$tmp/data" \
	>/dev/null 2>"$tmp/log" &
server=$!
first 'the page is ready.*|there is no page.*' "$tmp/log"

echo '<script>console.log("opened=" + Date.now()); location = "http://198.18.0.1:8080/?watch"</script>' >"$tmp/link.html"
for _ in $(seq "$runs"); do
	profile=$(mktemp -d -p "$tmp")
	touch "$profile/console"
	chromium --headless --no-sandbox --no-first-run --user-data-dir="$profile" --disable-background-networking \
		--disable-component-update --disable-sync --disable-quic --disable-dev-shm-usage --no-proxy-server --enable-logging=stderr \
		--use-angle=swiftshader --enable-unsafe-swiftshader --window-size=640,360 --remote-debugging-port=0 \
		"file://$tmp/link.html" >/dev/null 2>"$profile/console" &
	browser=$!
	opened=$(first 'opened=\K\d+' "$profile/console")
	for step in arrived live; do
		at=$(date -d "$(first "time=\K\S+(?= level=INFO msg=$step)" "$profile/console")" +%s%3N)
		printf '%s after %d ms; ' "$step" $((at - opened))
	done
	echo "load average $(cut -d' ' -f1 /proc/loadavg) on $(nproc) cores"
	stop "$browser"
	browser=
done
