package lab

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Technique is a part of the netcode that can be turned off. Zero is none.
type Technique uint8

// The techniques.
const (
	Prediction Technique = iota + 1
	Smoothing
	LagCompensation
	Interpolation
	JitterBuffer
	WindUps
	JudgingAsSeen
	InputDelay
	// AllThree is WindUps, JudgingAsSeen and InputDelay together, as a game with a contested prop uses them.
	AllThree
)

// techniques has the name of each, and what to do in free play to see the difference.
var techniques = map[Technique]struct{ name, tip string }{
	Prediction: {"Prediction", "Move Ada. Without prediction she answers her keys a round trip late."},
	Smoothing: {"Smoothing", "Have Bo get in Ada's way, or do anything else that she cannot foresee. " +
		"Without smoothing she jumps to where the server has her."},
	LagCompensation: {"Lag compensation", "Keep Bo moving, and have Ada attack him where her screen shows him. " +
		"Without a rewind she is judged against where he has got to."},
	Interpolation: {"Interpolation", "Move Bo. The server sends few snapshots here, and without interpolation he hops from " +
		"each to the next."},
	JitterBuffer: {"Jitter buffer", "Move Bo. Both links have loss and jitter here, and with no snapshots in hand Ada sees " +
		"him stall and leap."},
	WindUps: {"Wind-ups", "Have Bo do something that has a wind-up. Unless Ada's game heeds that, it learns of the action too " +
		"late, and what Bo moved must jump."},
	JudgingAsSeen: {"Judging as seen", "Have Ada aim at the trailing edge of the contested body while it moves fast. Unless she is " +
		"judged on what she saw, it has already gone by."},
	InputDelay: {"Input delay", "Have Bo run into things. Without input delay Ada's screen guesses further ahead, and its " +
		"corrections are larger."},
	AllThree: {"All three", "Have both play the contested body. Without wind-ups, judging as seen and input delay, it jumps " +
		"on Ada's screen, and she misses what she saw."},
}

// String returns the technique's name.
func (t Technique) String() string { return techniques[t].name }

// techniquesOf returns those that make a difference to a game. Without a trigger there is nothing to rewind for.
func techniquesOf(game *core.Game) []Technique {
	fires := slices.ContainsFunc(game.Schema.Controls, func(c schema.Control) bool { return c.Mode == schema.Trigger })
	windUps, sight, delay := len(game.WindUps) > 0, game.Sight != nil, game.InputDelay.Max > 0
	unused := map[Technique]bool{
		LagCompensation: !fires,
		WindUps:         !windUps,
		JudgingAsSeen:   !sight,
		InputDelay:      !delay,
		AllThree:        !windUps || !sight || !delay,
	}
	var used []Technique
	for t := Prediction; t <= AllThree; t++ {
		if !unused[t] {
			used = append(used, t)
		}
	}
	return used
}

// set turns the technique on or off in a client's settings.
func (t Technique) set(s *core.Settings, off bool) {
	switch t {
	case Prediction:
		s.NoPrediction = off
	case Smoothing:
		s.NoSmoothing = off
	case LagCompensation:
		s.NoRewind = off
	case Interpolation:
		s.NoInterpolation = off
	case JitterBuffer:
		s.Delay = 0
		if off {
			s.Delay = time.Millisecond // the least, since zero adapts to the link
		}
	case WindUps:
		s.NoWindUps = off
	case JudgingAsSeen:
		s.NoSight = off
	case InputDelay:
		s.NoInputDelay = off
	case AllThree:
		s.NoWindUps = off
		s.NoSight = off
		s.NoInputDelay = off
	}
}

// showsInTrail reports whether the technique's difference is seen in the trail that Bo leaves.
func (t Technique) showsInTrail() bool { return t == Interpolation || t == JitterBuffer }

// bringOut changes a setup to the conditions under which the technique matters.
func (t Technique) bringOut(s *setup, game *core.Game) {
	if t.showsInTrail() {
		s.settings.Timeline = core.Interpolated
	}
	switch t {
	case Interpolation:
		s.snapshotRate = 10 // the least that a server may send, at which each snapshot can be told from the next
		for game.Rate()%s.snapshotRate != 0 {
			s.snapshotRate++
		}
	case JitterBuffer:
		for p := range s.links {
			s.links[p].Jitter = 50 * time.Millisecond
			s.links[p].Loss = 0.2
			s.links[p].Burst = 3
		}
	}
}
