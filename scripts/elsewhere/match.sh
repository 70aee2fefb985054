# shellcheck shell=bash
# What the matches in Firefox and under Wine share. Sourced by elsewhere.sh, which gives it fail. It runs in a temporary folder
# that has the server for Linux, and it reads server.log and client.log there.

server_flags=(-listen 127.0.0.1 -bots 2 -skill easy -round 30m -grace 5m -data server-data)

start_display() {
	trap 'exit 130' INT TERM # the first process of a namespace gets only the signals that it asks for
	ip link set lo up
	Xvfb -displayfd 3 -screen 0 960x600x24 -nolisten tcp -nolisten unix -noreset 3>display 2>xvfb.log &
	await 30 xvfb.log "the display" test -s display
	DISPLAY=:$(cat display)
	export DISPLAY LC_ALL=C.UTF-8
	unset WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS
}

# await SECONDS LOG WHAT COMMAND... runs a command until it succeeds. If time runs out, it shows the end of the log and fails.
await() {
	local deadline=$((SECONDS + $1)) log=$2 what=$3
	shift 3
	until "$@"; do
		if ((SECONDS > deadline)); then
			tail -n 20 "$log" >&2
			import -window root failed.png 2>/dev/null || true
			fail "waited in vain for $what"
		fi
		sleep 0.5
	done
}

# await_line LOG PATTERN [SECONDS]
await_line() { await "${3:-90}" "$1" "'$2' in $1" grep -qsE "$2" "$1"; }

# press KEY... holds each key for long enough that a slow frame sees it.
press() {
	for key; do
		xdotool keydown "$key" sleep 0.3 keyup "$key" sleep 0.5
	done
}

# focus gives the keyboard to the game's window, as a window manager would.
focus() {
	await 90 client.log "the window" xdotool search --onlyvisible --name Hindsight windowfocus mousemove 480 200 2>/dev/null
	sleep 2
}

# play KEY... thrusts with each key in turn, while it fires.
play() {
	xdotool mousedown 1
	for key; do
		xdotool keydown "$key" sleep 1.5 keyup "$key"
	done
	xdotool mouseup 1
}

# chat pastes a line in several scripts, and waits until the server has it.
chat() {
	local line='नमस्ते สวัสดี مرحبا بك 👍🏽 🇮🇳'
	printf %s "$line" | xclip -selection clipboard 2>/dev/null
	sleep 2
	press t ctrl+v
	await 60 server.log "the line of chat" send "$line"
}

# send LINE may have to be repeated: a starved client loses its connection for a moment, and the line then stays in its box.
send() {
	press Return
	sleep 4
	grep -q "msg=chat .*$1" server.log
}

# screenshot FILE also fails if the screen is of a few flat colours, as it is when nothing is drawn.
screenshot() {
	sleep 1
	import -window root "$1"
	(($(identify -format %k "$1") > 500)) || fail "the game is not drawn in $1"
}

# judge TICK checks the finished recording: that Ada thrust and fired after that tick, and that Linux computes the
# same match. It also checks that the client predicted rightly, and never lost its seat.
judge() {
	local recordings=(server-data/replays/*.replay)
	[[ ${#recordings[@]} == 1 && -f ${recordings[0]} ]] || fail "want one recording, and found: ${recordings[*]}"
	./server replay export "${recordings[0]}" -fields | awk -F '[:,]' -v first="$1" '$2 >= first' >ticks # lines start with the tick
	grep -q '"name":"Ada","controls":{[^}]*"move":[1-9]' ticks || fail "no key of Ada's has reached the server"
	grep -q '"name":"Ada","controls":{[^}]*"fire":1' ticks || fail "no shot of Ada's has reached the server"
	./server replay verify "${recordings[0]}" || fail "the step on Linux differs from the recording"
	[ "$(grep -c 'msg=joined .*name=Ada' server.log)" = 1 ] || fail "Ada has had more than one seat"
	if grep -E 'level=ERROR|cause=unexplained|^panic|^uncaught' server.log client.log >&2; then
		fail "the logs have errors"
	fi
}

# tick_of PATTERN prints the tick of the last such line of the server's log.
tick_of() { grep -E "$1" server.log | tail -n 1 | grep -oP ' tick=\K[0-9]+'; }
