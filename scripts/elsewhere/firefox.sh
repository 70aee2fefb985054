# shellcheck shell=bash
# The page in Firefox, with a French keyboard, against the server for Linux.

tools=(firefox-esr:firefox-esr node:nodejs npm:npm setxkbmap:x11-xkb-utils)

prepare() {
	GOOS=js GOARCH=wasm go list -deps ./cmd/client >/dev/null # fetches the page's libraries while there is a network
	cp scripts/elsewhere/{package.json,firefox.mjs} "$tmp"
	(cd "$tmp" && npm install --loglevel=error --no-audit --no-fund --ignore-scripts >/dev/null) || fail "npm cannot install puppeteer-core"
}

match() {
	# Firefox offers no loopback address for WebRTC, so the page is served from an interface that leads nowhere.
	local address=198.18.0.1
	ip link add near type veth peer name far
	ip address add $address/24 dev near
	ip link set near up
	ip link set far up
	ip route add default via 198.18.0.2
	setxkbmap fr

	local folder=$PWD
	(cd "$root" && exec "$folder/server" "${server_flags[@]}" -data "$folder/server-data" -listen $address -web $address:8080) \
		>/dev/null 2>server.log &
	local server=$!
	await_line server.log 'the page is ready|there is no page' 900
	! grep 'there is no page' server.log >&2 || fail "the page cannot be built"

	echo "playing"
	mkdir home
	HOME=$PWD/home TMPDIR=$PWD/home node firefox.mjs "$(command -v firefox-esr)" http://$address:8080/ >client.log 2>&1 &
	await_line client.log msg=arrived 180
	await_line client.log 'the name is asked at'
	focus
	local x y
	read -r x y < <(sed -n 's/^the name is asked at //p' client.log)
	xdotool mousemove "$x" "$y" click 1 sleep 1
	xdotool type --delay 300 Ada # the first "a" tells the page the layout
	press Return
	await_line client.log msg=live
	await_line client.log 'msg=keyboard' 10
	grep -q 'thrust="Z Q S D"' client.log || fail "the keys are not named as on a French keyboard: $(grep msg=keyboard client.log)"
	await_line client.log carrier=WebRTC 30
	play z q
	chat
	screenshot firefox.png
	press F1
	screenshot firefox-help.png

	kill -INT "$server"
	await_line server.log msg=recorded 30
	judge 0
}
