package controls

import (
	"cmp"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// Share says which part of the controls is one player's.
type Share uint8

// The shares. With two players at one keyboard, the first has each action's first key and the gamepad, and the second
// has each action's second key. The mouse belongs to whoever's picture it is on. A [Seating] shares the gamepads
// and the mouse in another way.
const (
	Whole Share = iota
	FirstKeys
	SecondKeys
)

// Player is what a game reads to make one player's input for one frame.
type Player struct {
	// Frame is the picture that the player was looking at when they acted, and Camera is how it was drawn.
	Frame  *core.Frame
	Camera paint.Camera
	// Client is theirs, for sending requests.
	Client *client.Client

	Controls *Controls
	Share    Share
	// LoneKeys says which of two players has the key of an action that has only one. The default is the first.
	LoneKeys Share
	// Covered says that the mouse is on a panel or off their picture, so that its buttons are not theirs.
	Covered bool

	// A Seating sets these.
	ownPad    *Pad
	mouseless bool
}

// buttons returns those of an action's keys and mouse buttons that are this player's.
func (p *Player) buttons(a *Action) (own []Button) {
	all := p.Controls.Keys.of(a)
	keys := 0
	for _, b := range all {
		if !b.isMouse() {
			keys++
		}
	}
	owner := FirstKeys // of the next key
	if keys == 1 {
		owner = max(p.LoneKeys, FirstKeys)
	}
	for _, b := range all {
		if b.isMouse() {
			if !p.Covered {
				own = append(own, b)
			}
			continue
		}
		if p.Share == Whole || p.Share == owner {
			own = append(own, b)
		}
		owner++
	}
	return own
}

// Labels returns what is printed on those of an action's keys and mouse buttons that are this player's.
func (p *Player) Labels(a *Action) (labels []string) {
	for _, b := range p.buttons(a) {
		labels = append(labels, b.Label())
	}
	return labels
}

// Pad returns the player's gamepad. If they have none, it is one that nobody touches.
func (p *Player) Pad() *Pad {
	switch {
	case p.ownPad != nil:
		return p.ownPad
	case p.Share == SecondKeys:
		return &Pad{}
	}
	return &p.Controls.Pad
}

// thumbs returns the player's touch controls. A second player has none that anybody touches.
func (p *Player) thumbs() *Thumbs {
	if p.Share == SecondKeys {
		return &Thumbs{}
	}
	return &p.Controls.Thumbs
}

func (p *Player) aimsByTouch() bool {
	return p.Controls.Keys.ByTouch && p.Controls.Thumbs.inUse && p.Share != SecondKeys
}

func (p *Player) aimsByMouse() bool {
	if p.ownPad != nil {
		return !p.mouseless && !p.ownPad.lately
	}
	return !p.Controls.ByPad || p.Share == SecondKeys
}

// Pressed reports whether a key or button of an action went down during this frame, and uses that up.
func (p *Player) Pressed(a *Action) bool {
	return p.Controls.take(p.buttons(a)) || p.Pad().Pressed(a.Pad...) || p.thumbs().Pressed(a)
}

// Held reports whether a key or button of an action is down.
func (p *Player) Held(a *Action) bool { return p.heldByButton(a) || p.thumbs().Held(a) }

func (p *Player) heldByButton(a *Action) bool {
	return p.Controls.held(p.buttons(a)) || p.Pad().Held(a.Pad...)
}

// Stick returns the way on the screen that the left stick points, on a gamepad or a touch screen, or zero.
func (p *Player) Stick() physics.Vec { return cmp.Or(p.Pad().Move(), p.thumbs().Move()) }

// Direction returns the way in the world that [Up], [Left], [Down] and [Right], or the left stick, point. Each of its
// parts is from -1 to 1.
func (p *Player) Direction() physics.Vec {
	return p.toWorld(cmp.Or(direction(p.heldByButton), p.Stick()))
}

// Pointer returns the place in the world that the mouse is on. On a touch screen it lies the way that the player aims, and
// the further off the more their stick leans.
func (p *Player) Pointer() (at physics.Vec) {
	point := p.Controls.Input.Mouse
	if p.aimsByTouch() {
		point = p.thumbs().Pointer()
	}
	at.X, at.Y = p.Camera.ToWorld(point)
	return at
}

// Aim returns the angle from a place in the world to the mouse. On a gamepad or a touch screen it is that of the right
// stick, or else of the left one. A player who has no mouse aims the way that they move.
func (p *Player) Aim(from physics.Vec) float64 {
	if p.aimsByTouch() {
		return p.toWorld(p.thumbs().Facing()).Angle()
	}
	if p.aimsByMouse() {
		return p.Pointer().Sub(from).Angle()
	}
	angle, aiming := p.Pad().Aim()
	if !aiming {
		return p.Direction().Angle()
	}
	return p.toWorld(physics.Heading(angle)).Angle()
}

// toWorld turns a way on the screen into one in the world.
func (p *Player) toWorld(way physics.Vec) physics.Vec {
	if p.Camera.FlipY {
		way.Y = -way.Y
	}
	return way
}

func direction(held func(*Action) bool) (way physics.Vec) {
	ways := [...]physics.Vec{{Y: -1}, {X: -1}, {Y: 1}, {X: 1}}
	for i, a := range []*Action{Up, Left, Down, Right} {
		if held(a) {
			way = way.Add(ways[i])
		}
	}
	return way
}
