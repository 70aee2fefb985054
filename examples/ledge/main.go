// Ledge is a small side-view brawler. It shows gravity, one-way platforms, joints, a sword that strikes several, rounds,
// and two players at one screen. Start with examples/shove, which is smaller.
package main

import (
	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/viewer"
)

func main() { shell.Main(ledge()) }

func ledge() shell.Game {
	return shell.Game{
		Server:   game.Definition(),
		Actions:  actions,
		MoveVerb: "Run",
		Input:    readInput,
		Look:     look,
		Viewer:   viewer.Config{Highlight: highlightFall, HighlightName: "fall", HighlightLegend: "fall"},
		Help: "Knock the others off the towers: five points win the round, and a slip of your own costs a point. " +
			"The more damage a fighter has, the further they fly. The heart at the top of the lift mends it all.",
		Listen: "127.0.0.1:7440",
	}
}

// highlightFall marks the falls on a replay's timeline, which would otherwise mark every jump and swing too.
func highlightFall(e *netcode.Event) (viewer.Highlight, bool) {
	fall, fell := game.Falls.Read(e)
	return viewer.Highlight{Subject: e.Seat}, fell && !fall.AfterRound
}
