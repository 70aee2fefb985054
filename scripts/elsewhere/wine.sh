# shellcheck shell=bash
# The Windows server and client under Wine: a match, a crash of the server, and the same match from its checkpoint.

tools=("wine:wine wine64" x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32)

# Go needs two things that Windows has and Wine 8 lacks. Both are made up for outside the game's own code.
prepare() {
	x86_64-w64-mingw32-gcc -shared -O2 -o "$tmp/bcryptprimitives.dll" scripts/elsewhere/process_prng.c -ladvapi32

	# Wine answers the socket option SIO_UDP_NETRESET with error 10045, and Go would then open no UDP socket.
	local original
	original=$(go env GOROOT)/src/net/fd_windows.go
	sed '/WSAIoctl(.*SIO_UDP_NETRESET/{n;s/err != nil/err != nil \&\& err != syscall.Errno(10045)/}' "$original" >"$tmp/fd_windows.go"
	! cmp -s "$original" "$tmp/fd_windows.go" || fail "this version of Go sets SIO_UDP_NETRESET in another way: mend scripts/elsewhere/wine.sh"
	printf '{"Replace": {"%s": "%s"}}' "$original" "$tmp/fd_windows.go" >"$tmp/overlay.json"
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build -overlay "$tmp/overlay.json" -o "$tmp/" ./cmd/server ./cmd/client
}

start_server() {
	wine server.exe "${server_flags[@]}" </dev/null >/dev/null 2>>server.log &
	server=$!
}

match() {
	echo "setting Wine up"
	mkdir home
	export HOME=$PWD/home TMPDIR=$PWD/home WINEPREFIX=$PWD/home/wine WINEDEBUG=-all
	export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' # it offers no downloads, and adds nothing to any menu
	unset XDG_RUNTIME_DIR
	wine wineboot --init >wine.log 2>&1 || fail "Wine does not start: $(tail -n 5 wine.log)"
	cp bcryptprimitives.dll "$WINEPREFIX/drive_c/windows/system32"
	# The game looks for fonts where Windows keeps them, and Wine keeps none there.
	find /usr/share/fonts -regex '.*/Noto\(Sans\(Devanagari\|Thai\|Arabic\)-Regular\|ColorEmoji\).ttf' \
		-exec cp {} "$WINEPREFIX/drive_c/windows/Fonts" \;

	echo "playing"
	start_server
	await_line server.log msg=listening
	wine client.exe -connect 127.0.0.1 -name Ada -data client-data </dev/null >>wine.log 2>&1 &
	ln -s client-data/logs/client1.log client.log
	await_line client.log msg=live
	focus
	play d s
	await 30 server.log "a checkpoint" compgen -G 'server-data/checkpoints/*/*.checkpoint' >/dev/null

	echo "crashing the server"
	kill -KILL "$server"
	wait "$server" 2>/dev/null || true
	sleep 2 # Wine gives up the dead program's port and locks a moment later
	start_server
	await_line server.log 'msg="room restored"'
	await_line client.log 'msg=seated .*resumed=true'
	await_line server.log 'msg=resumed .*name=Ada'
	sleep 5 # a restored match counts down
	play a w d s
	chat
	screenshot wine.png

	kill -INT "$server" # Wine makes that Ctrl-C
	await_line server.log msg=recorded 30
	judge "$(tick_of 'msg="room restored"')"
}
