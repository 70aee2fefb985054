package bot

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/physics"
)

// A bot is jammed when it has pressed on for jamTicks and come less than jamDistance.
const (
	jamTicks      = 2 * game.TickRate
	jamDistance   = 0.1 // metres
	sidestepTicks = game.TickRate / 2
)

// jam is what a bot remembers of its progress. The grid knows nothing of crates, so a way may lead into one that is wedged.
type jam struct {
	at       physics.Vec // where the bot last made progress
	since    int
	sidestep physics.Vec
	until    int
}

// unjam returns the keys that the bot wants, or a step to one side if those have long got it nowhere.
func (b *Bot) unjam(at, move physics.Vec) physics.Vec {
	j := &b.jam
	if move == (physics.Vec{}) || at.Dist(j.at) > jamDistance {
		j.at = at
		j.since = b.now
	}
	if b.now-j.since >= jamTicks {
		side := float64(2*b.rand.IntN(2) - 1)
		j.sidestep = physics.Heading(move.Angle() + side*math.Pi/2)
		j.since = b.now
		j.until = b.now + sidestepTicks
	}
	if b.now < j.until {
		return j.sidestep
	}
	return move
}
