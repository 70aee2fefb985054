package controls

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Seating shares the devices between two players at one screen. The zero value is ready to use.
//
// The keys are always shared, as [FirstKeys] and [SecondKeys]. The first player keeps the gamepad that they were playing
// with, if any. Another goes to the second player, and one more to a first player who has none. The mouse, and the keys
// of actions that have only one, go to the first player unless they alone have a gamepad.
type Seating struct {
	first, second padClaim
}

// padClaim is the gamepad that is a player's, even while it is unplugged.
type padClaim struct {
	id   ebiten.GamepadID
	made bool
}

func claimOf(p *Pad) padClaim { return padClaim{id: p.now.ID, made: true} }

func (claim padClaim) is(p *Pad) bool { return claim == claimOf(p) }

// find returns the gamepad, or nil if it is not plugged in.
func (claim padClaim) find(c *Controls) *Pad {
	i := slices.IndexFunc(c.pads, claim.is)
	if i < 0 {
		return nil
	}
	return c.pads[i]
}

// Follow notes what a lone player is playing with. Call it on each frame on which they play.
func (s *Seating) Follow(c *Controls) {
	s.second = padClaim{}
	if !c.ByPad {
		s.first = padClaim{}
	}
	for _, pad := range c.pads {
		if pad.InUse() && !pad.Held(PadStart) {
			s.first = claimOf(pad)
		}
	}
}

// SecondStart reports whether Start went down on a second gamepad, and uses that up. That gamepad is then the second player's.
func (s *Seating) SecondStart(c *Controls) bool {
	if len(c.pads) < 2 {
		return false
	}
	own := s.first.find(c)
	if own == nil {
		own = c.pads[0]
	}
	for _, pad := range c.pads {
		if pad != own && pad.Pressed(PadStart) {
			s.second = claimOf(pad)
			c.SwallowPads()
			return true
		}
	}
	return false
}

// Split returns two players, each with their share of the controls of one who has them all.
func (s *Seating) Split(whole Player) (first, second Player) {
	c := whole.Controls
	for _, pad := range slices.Backward(c.pads) {
		switch {
		case s.first.is(pad) || s.second.is(pad):
		case s.second.find(c) == nil:
			s.second = claimOf(pad)
		case s.first.find(c) == nil:
			s.first = claimOf(pad)
		}
	}
	firstPad, secondPad := s.first.find(c), s.second.find(c)
	atDesk := FirstKeys
	if firstPad != nil && secondPad == nil {
		atDesk = SecondKeys
	}
	share := func(keys Share, pad *Pad) Player {
		p := whole
		p.Share = keys
		p.LoneKeys = atDesk
		p.mouseless = keys != atDesk
		p.Covered = whole.Covered || p.mouseless
		p.ownPad = pad
		if pad == nil {
			p.ownPad = &Pad{}
		}
		return p
	}
	return share(FirstKeys, firstPad), share(SecondKeys, secondPad)
}
