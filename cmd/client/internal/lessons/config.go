// Package lessons is what the arena adds to the lab: its map, its lessons, its keys and its gate.
package lessons

import (
	_ "embed" // the map
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

//go:embed lab.tmj
var labMap []byte

// The players.
const (
	ada = lab.Ada
	bo  = lab.Bo
)

var players = [...]lab.Player{ada, bo}

// Config returns the arena's lab.
func Config() lab.Config {
	yard, err := rotation.ParseMap(labMap)
	if err != nil {
		panic(fmt.Errorf("the lab's map: %w", err)) // it is a constant
	}
	return lab.Config{
		Lessons:   all,
		Buttons:   []lab.Button{gateButton},
		Setup:     yard.Setup(),
		NewRules:  newRules,
		Prepare:   prepare,
		Input:     new(steering).input,
		Keys:      keys,
		Tips:      tips,
		InputNews: inputNews,
		TickNews:  tickNews,
	}
}

func newRules(room *netcode.Room) netcode.Rules {
	return game.NewRules(room, game.Options{Mode: game.FreeForAll, Round: game.MaxRound})
}

// prepare puts the players in their places. When free play starts afresh, they and the gate stay as they were.
func prepare(s *lab.Stage, before *lab.Record) {
	places := usualPlaces
	shut := false
	if before != nil {
		shut = gateShut(before)
		for _, p := range players {
			if at := before.OnServer(p); at != (physics.Vec{}) {
				places[p] = at
			}
		}
	}
	d := direct(s)
	d.place(places)
	d.setGate(!shut)
}

func gateShut(r *lab.Record) bool { return read(r.Truth).Gates.Shut(0) }

var gateButton = lab.Button{
	Key:   ebiten.KeyG,
	Help:  "Shut or open the gate",
	Press: func(s *lab.Stage) { direct(s).setGate(gateShut(s.Record)) },
	Label: func(r *lab.Record) (string, bool) {
		if gateShut(r) {
			return "Open the gate", true
		}
		return "Shut the gate", false
	},
}

var tips = map[lab.Technique]string{
	lab.Smoothing:       "Run Ada at the gate, and shut it just as she gets there. Without smoothing she jumps back.",
	lab.LagCompensation: "Run Bo with the arrows, and click on him in Ada's screen. Without a rewind the shot passes behind him.",
	lab.Interpolation: "Run Bo with the arrows. The server sends few snapshots here, and without interpolation he hops from " +
		"each to the next.",
	lab.JitterBuffer: "Run Bo with the arrows. Both links have loss and jitter here, and with no snapshots in hand Ada sees him " +
		"stall and leap.",
}
