package core

import (
	"errors"
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Sight has trigger pulls judged against the contested prop as the player saw it. Package typed fills it in.
//
// With each pull, a client says in its input where its screen had its avatar and the prop. The room moves those two places
// to ones that it can vouch for, and Move then reads them with [Step.PlaceAsSeen]. So the result is in the state on the tick
// of the pull, and an honest client predicts it exactly. Every player must be able to see the prop.
type Sight struct {
	// Controls is the index of the first of four Pulse controls: x and y of the avatar, and then of the prop.
	Controls int
	// Reach is the greatest distance between the middles of the two at which a pull may meet the prop. If they were really
	// further apart, the room puts their true places in the input.
	Reach float64
	// Doubt is the furthest that either may be put from where it really was.
	Doubt float64
}

// sightControls is how many controls a Sight takes.
const sightControls = 4

func (s *Sight) validate(declared *schema.Schema) error {
	if s.Controls < 0 || s.Controls+sightControls > len(declared.Controls) {
		return errors.New("a Sight needs four controls")
	}
	for _, c := range declared.Controls[s.Controls:][:sightControls] {
		if c.Mode != schema.Pulse || c.Scale <= 0 {
			return errors.New("each control of a Sight must be a Pulse with a Scale")
		}
	}
	if !(s.Reach > 0 && s.Doubt >= 0) {
		return errors.New("a Sight needs a Reach above zero, and a Doubt that is not negative")
	}
	return nil
}

// Sighting is where one screen had the player's avatar and the contested prop. The zero value says nothing.
type Sighting struct{ Avatar, Prop Point }

// SightingIn returns the one in an input. It is zero unless the game has a [Sight] and the input pulls a trigger.
func (g *Game) SightingIn(input schema.Input) Sighting {
	if g.Sight == nil || !g.Schema.Fires(input) {
		return Sighting{}
	}
	value := func(i int) float64 {
		i += g.Sight.Controls
		return float64(input[i]) * g.Schema.Controls[i].Scale
	}
	return Sighting{Avatar: Point{value(0), value(1)}, Prop: Point{value(2), value(3)}}
}

// WithSighting returns an input with a sighting in the place of any that it had. Rooms and clients call it, and a game has no
// need to.
func (g *Game) WithSighting(input schema.Input, s Sighting) schema.Input {
	if g.Sight == nil {
		return input
	}
	for i, value := range [sightControls]float64{s.Avatar.X, s.Avatar.Y, s.Prop.X, s.Prop.Y} {
		i += g.Sight.Controls
		c := &g.Schema.Controls[i]
		input[i] = int32(min(max(math.Round(value/c.Scale), float64(c.Min)), float64(c.Max)))
	}
	return input
}

// Place moves a seat's avatar and the contested prop of a picture to where the sighting has them, unless it is zero.
func (s Sighting) Place(declared *schema.Schema, items []Item, seat schema.Seat) {
	if s == (Sighting{}) {
		return
	}
	for i := range items {
		it := &items[i]
		switch {
		case it.IsAvatarOf(declared, seat):
			it.Values[0], it.Values[1] = s.Avatar.X, s.Avatar.Y
		case declared.Kinds[it.Kind].Contested:
			it.Values[0], it.Values[1] = s.Prop.X, s.Prop.Y
		}
	}
}

// PlaceAsSeen changes a picture of the state, so that a seat's avatar and the contested prop are where that seat saw them as
// it pulled a trigger. The game needs a [Sight], and one contested prop at a time. The picture stays as it is if the input
// does not say: for a bot on the server, or with lag compensation off.
func (s *Step) PlaceAsSeen(items []Item, seat schema.Seat) {
	input, _ := s.Input(seat)
	s.game.SightingIn(input).Place(s.game.Schema, items, seat)
}
