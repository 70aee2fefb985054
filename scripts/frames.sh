#!/usr/bin/env bash
# Times the window's frames on software OpenGL, beside those of another commit, and prints the table. Needs Linux, Go,
# git and Xvfb. It takes about five minutes.
set -euo pipefail

[ $# -eq 1 ] || {
	echo "usage: scripts/frames.sh COMMIT" >&2
	exit 2
}
cd "$(dirname "$0")/.."
tmp=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$tmp"' EXIT
mkdir "$tmp/old"
git archive "$1" | tar -x -C "$tmp/old"

# This is compiled into each client. It waits for the match to fill, then counts frames, and ends the program.
cat >"$tmp/probe.go" <<'GO'
package main

import (
	"fmt"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func init() {
	go func() {
		time.Sleep(3 * time.Second)
		fmt.Println("\nbegin")
		began, first := time.Now(), ebiten.Tick()
		time.Sleep(6 * time.Second)
		frames := ebiten.Tick() - first
		fmt.Println("\nend", frames, time.Since(began).Seconds()*1000/float64(frames))
		os.Exit(0)
	}()
}
GO
build() (
	cd "$2"
	echo "{\"Replace\": {\"$PWD/cmd/client/probe.go\": \"$tmp/probe.go\"}}" >"$tmp/overlay.json"
	go build -o "$tmp/$1.server" ./cmd/server
	go build -overlay "$tmp/overlay.json" -o "$tmp/$1.timed" ./cmd/client
	go build -overlay "$tmp/overlay.json" -tags ebitenginedebug -o "$tmp/$1.counted" ./cmd/client # it prints each draw call
)
build old "$tmp/old"
build new .

# What Ebitengine takes by itself, with its usual final pass: a window of the same size in which one pixel changes.
cat >"$tmp/empty.go" <<'GO'
package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
)

type empty struct{}

func (empty) Update() error              { return nil }
func (empty) Draw(screen *ebiten.Image)  { screen.Set(0, 0, color.White) }
func (empty) Layout(w, h int) (int, int) { return w, h }

func main() {
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.RunGame(empty{})
}
GO
go build -o "$tmp/empty.timed" "$tmp/empty.go" "$tmp/probe.go"
cp "$tmp/new.server" "$tmp/empty.server"

Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp 3>"$tmp/display" 2>/dev/null &
until [ -s "$tmp/display" ]; do sleep 0.1; done
export DISPLAY=":$(cat "$tmp/display")" LIBGL_ALWAYS_SOFTWARE=1

# play VERSION BUILD OVERLAY prints what a client does among 15 bots.
play() {
	"$tmp/$1.server" -listen 127.0.0.1:7439 -bots 16 -record off -data "$(mktemp -d -p "$tmp")" >/dev/null 2>&1 &
	"$tmp/$1.$2" -connect 127.0.0.1:7439 -name Ada -overlay="$3" -data "$(mktemp -d -p "$tmp")" 2>/dev/null
	kill $!
	wait $!
}
cases=("old false" "new false" "old true" "new true" "empty false")
for _ in 1 2 3 4 5; do # by turns, so that all meet the same machine
	for c in "${cases[@]}"; do
		play "${c% *}" timed "${c#* }" | awk '$1 == "end" { print $3 }' >>"$tmp/$c"
	done
done
declare -A names=([old]=$1 [new]=this [empty]="an empty window" [true]=open [false]=shut)
median() { sort -n "$tmp/$1" | awk '{ ms[NR] = $1 } END { print ms[int((NR + 1) / 2)] }'; }
echo "| Version | Overlay | A frame, in ms: the median of five runs | Above the empty window | Ratio | Draw calls |"
echo "|---|---|---|---|---|---|"
for c in "${cases[@]}"; do
	version=${c% *} overlay=${c#* }
	if [ "$version" = empty ]; then
		printf '| %s | | %.1f | | | |\n' "${names[empty]}" "$(median "$c")"
		continue
	fi
	times=$(awk -v this="$(median "$c")" -v old="$(median "old $overlay")" -v empty="$(median "empty false")" \
		'BEGIN { printf "%.1f | %.1f | %.2f×", this, this - empty, (this - empty) / (old - empty) }')
	calls=$(play "$version" counted "$overlay" | awk '$1 == "begin" { n = 0 } /draw-triangles/ { n++ } $1 == "end" { printf "%.0f", n / $2 }')
	echo "| ${names[$version]} | ${names[$overlay]} | $times | $calls |"
done
