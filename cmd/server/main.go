// Command server hosts Hindsight matches without a window, measures the netcode with bots, and reads recordings.
package main

import (
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode/host"
)

func main() { program().Main() }

var mapVerb = host.Verb{Name: "map", Operands: "FILE", Help: "say what the game reads of a Tiled map, and draw it", Run: describeMap}

func program() host.Program {
	flags := &arenaFlags{match: match.Defaults()}
	return host.Program{
		Game:      match.UsualGame(),
		Client:    "client",
		Flags:     flags.add,
		Configure: flags.configure,
		LogArgs:   flags.logArgs,
		Started:   flags.logMaps,
		Verbs:     []host.Verb{mapVerb},
		Mode:      modeOf,
		Chat:      chatOf,
	}
}
