// Shove is a small networked game, which docs/netcode.md builds step by step. Pucks slide on a ring and shoot each
// other off it. Copy this folder to start a game of your own.
package main

import (
	"github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/overlay/shell"
)

func main() { shell.Main(shove()) }

func shove() shell.Game {
	return shell.Game{
		Server:  game.Definition(),
		Actions: actions,
		Input:   readInput,
		Look:    look,
		Help:    "Shove the others off the ring. A hit earns a coin, and a fall costs all of them.",
		Listen:  "127.0.0.1:7430",
	}
}
