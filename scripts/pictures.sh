#!/usr/bin/env bash
# Makes the pictures in docs/images by playing the real client. Needs Xvfb, xdotool and ImageMagick.
# internet.png is taken by hand, since it needs a router and a relay such as those of test/internet/rig.
set -euo pipefail
cd "$(dirname "$0")/.."
out=${1:-docs/images}
tmp=$(mktemp -d)
client= xvfb=
trap 'for pid in $client $xvfb; do kill "$pid" && wait "$pid"; done; rm -rf "$tmp"' EXIT

go build -o "$tmp/" ./cmd/...
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$tmp/display" 2>/dev/null &
xvfb=$!
until [ -s "$tmp/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$tmp/display")
export DISPLAY

launch() {
	if [ -n "$client" ]; then kill "$client" && wait "$client"; fi
	"$tmp/client" -data "$tmp/data" "$@" &
	client=$!
	xdotool search --sync --onlyvisible --name Hindsight windowmove 0 0 windowfocus --sync sleep 1.5
}
click() { xdotool mousemove "$1" "$2" sleep 0.2 click 1 sleep 0.2; }
# picture FILE [CROP] moves the mouse out of the way first.
picture() {
	xdotool mousemove 1279 719 sleep 0.4
	import -window root -crop "${2:-1280x720+0+0}" +repage -strip "$1"
}
corrections() { grep -c 'msg=correction.*metres=\(0\.[6-9]\|[1-9]\)' "$tmp/data/logs/client1.log" || true; }

# Run about until the plots are full, then freeze on the next large correction.
launch -play -link mobile -overlay -name Blue
keys=(d s a w)
seen=
for step in $(seq 600); do
	key=${keys[step / 6 % 4]}
	xdotool mousemove 490 270 keydown "$key" sleep 0.15 keyup "$key"
	if ((step % 10 == 0)); then xdotool click 1; fi
	if [ -n "$seen" ] && (($(corrections) > seen)); then break; fi
	if ((step == 70)); then seen=$(corrections); fi
done
xdotool key F5 sleep 1
picture "$out/overlay.png"
picture "$out/plots.png" 984x170+0+478
xdotool key F5 sleep 0.3
tab=0
for x in 1068 1124 1176 1226; do
	click "$x" 16
	picture "$tmp/panel$((tab++)).png" 296x520+984+0
done
convert "$tmp"/panel?.png +append -strip "$out/panels.png"

launch -lab
xdotool key 5 sleep 5 key Return sleep 3
picture "$out/lab.png"

# Go to the first shot that the link's delay decided.
"$tmp/server" sim -players 8 -duration 20s -link awful -record "$tmp/rounds" >/dev/null 2>&1
round=$(echo "$tmp"/rounds/*.replay)
n=$("$tmp/server" replay shots "$round" | awk '/^ *[0-9.]+ s  / { i++ } /had changed course|By then/ && !n { n = i } END { print n ? n : 1 }')
launch -replay "$round"
xdotool key space sleep 0.3 key Home sleep 0.3
for _ in $(seq "$n"); do xdotool key n sleep 0.3; done
picture "$out/inspector.png"
xdotool key s sleep 0.5
picture "$out/sides.png"

# Shove, with the overlay open, just after a shot.
go build -o "$tmp/shove" ./examples/shove
kill "$client" && wait "$client"
"$tmp/shove" -data "$tmp/shove-data" -name Ada -link mobile -overlay &
client=$!
xdotool search --sync --onlyvisible --name Shove windowmove 0 0 windowfocus --sync mousemove 620 220 sleep 11
xdotool keydown d sleep 0.3 click 1 sleep 0.4
import -window root -strip "$out/shove.png"
xdotool keyup d

# Ledge, some seconds into a round, just after a swing.
go build -o "$tmp/ledge" ./examples/ledge
kill "$client" && wait "$client"
"$tmp/ledge" -data "$tmp/ledge-data" -name Blue &
client=$!
xdotool search --sync --onlyvisible --name Ledge windowmove 0 0 windowfocus --sync mousemove 1279 719 sleep 5
xdotool keydown d keydown w sleep 0.25 key f sleep 0.08
import -window root -strip "$out/ledge.png"
xdotool keyup d keyup w

# The README's: five seconds of a fight between two teams of bots, exported by the viewer. Bots play only while someone is there.
"$tmp/server" -listen 127.0.0.1:7438 -data "$tmp/fight" -mode teams -map sluice -bots 16 -round 30s 2>/dev/null &
server=$!
launch -connect 127.0.0.1:7438 -spectate
sleep 32
kill "$server" && wait "$server"
rounds=("$tmp"/fight/replays/*.replay)
launch -replay "${rounds[0]}"
xdotool key --delay 300 space 4 bracketleft Right bracketright g
until gif=$(find "$tmp/data" -name '*.gif' -size +0 | grep .); do sleep 1; done
sleep 1
cp "$gif" "$out/match.gif"
