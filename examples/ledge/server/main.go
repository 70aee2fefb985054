// Command server hosts ledge without a window. Run it with -h for its flags and verbs.
package main

import (
	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/netcode/host"
)

func main() { host.Main(game.Definition()) }
