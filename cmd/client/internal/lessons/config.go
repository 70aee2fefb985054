// Package lessons is what the arena adds to the lab: its map, its lessons, its keys and its gate.
package lessons

import (
	_ "embed" // the maps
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

//go:embed pitch.tmj
var pitchMap []byte

// The players.
const (
	ada = lab.Ada
	bo  = lab.Bo
)

var players = [...]lab.Player{ada, bo}

// Config returns the arena's lab.
func Config() lab.Config {
	pitch := lab.Ground{Setup: setupOf(pitchMap), NewRules: rulesOf(game.Football)}
	return lab.Config{
		Lessons:  all,
		Buttons:  []lab.Button{gateButton},
		Setup:    setupOf(labMap),
		NewRules: rulesOf(game.FreeForAll),
		Grounds: map[lab.Technique]lab.Ground{
			lab.WindUps: pitch, lab.JudgingAsSeen: pitch, lab.InputDelay: pitch, lab.AllThree: pitch,
		},
		Prepare:   prepare,
		Input:     new(steering).input,
		Keys:      keys,
		Tips:      tips,
		InputNews: inputNews,
		TickNews:  tickNews,
	}
}

func setupOf(file []byte) []byte {
	m, err := rotation.ParseMap(file)
	if err != nil {
		panic(fmt.Errorf("a map of the lab: %w", err)) // it is a constant
	}
	return m.Setup()
}

// rulesOf returns those of a round that never ends. Football is a warm-up, so that no countdown or celebration holds it up.
func rulesOf(mode game.Mode) func(*netcode.Room) netcode.Rules {
	return func(room *netcode.Room) netcode.Rules {
		return game.NewRules(room, game.Options{Mode: mode, Round: game.MaxRound, WarmUp: mode == game.Football})
	}
}

// prepare puts the players in their places. When free play starts afresh, they and the gate stay as they were.
func prepare(s *lab.Stage, before *lab.Record) {
	if onPitch(s.Record) {
		direct(s).lineUp(pitchPlaces, centreSpot)
		return
	}
	places := usualPlaces
	shut := false
	if before != nil && !onPitch(before) {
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

func onPitch(r *lab.Record) bool { return read(r.Truth).Football != nil }

// gateButton has no gate to work on the pitch, and fetches the ball there.
var gateButton = lab.Button{
	Key:  ebiten.KeyG,
	Help: "Work the gate, or fetch the ball",
	Press: func(s *lab.Stage) {
		if onPitch(s.Record) {
			s.Visit(func(_ *netcode.Room, rules netcode.Rules) { rules.(*game.Rules).Roll(centreSpot, physics.Vec{}) })
			return
		}
		direct(s).setGate(gateShut(s.Record))
	},
	Label: func(r *lab.Record) (string, bool) {
		if onPitch(r) {
			return "Fetch the ball", false
		}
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
	lab.WindUps: "Dash Bo into the ball with Enter. Unless Ada's game heeds his wind-up, the ball jumps on her screen.",
	lab.JudgingAsSeen: "Send the ball past Ada, and click on its trailing edge in her screen. Unless she is judged on the ball " +
		"that she saw, it has already gone by.",
	lab.InputDelay: "Run Bo into the ball with the arrows. Without input delay Ada's screen guesses further ahead, and the " +
		"ball's corrections are larger.",
	lab.AllThree: "Run and dash Bo at the ball, and click on it in Ada's screen. Without wind-ups, judging as seen and input " +
		"delay, it jumps, and her kicks miss.",
}
