package input

import (
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// padReach is how far ahead a stick aims when nothing is in the way, in metres.
const padReach = 12

// Picture is what the player was looking at when they acted.
type Picture struct {
	Scene   *game.Scene
	Camera  paint.Camera
	Covered bool // the mouse is on a panel, so it neither aims nor fires
}

// Reader turns the keys and the mouse, a gamepad, or thumbs into the game's input. The zero value is ready.
type Reader struct {
	aim    float64
	armed  bool // the trigger went down in play, and is still down
	pulled time.Time
	target physics.Vec // of the thumbs
	coins  coinKey
}

// Requests are what the player asks of the server, beside their input.
type Requests struct{ Claim, Buy, Give bool }

// Read uses a weapon on each press, and the main weapon again whenever it is ready while its trigger is held.
func (r *Reader) Read(c *controls.Controls, seen Picture, now time.Time) (game.Input, Requests) {
	pressed := func(action *controls.Action) bool {
		return c.Clicked(action, seen.Covered) || c.Pad.Pressed(action.Pad...)
	}
	in := game.Input{Move: c.Direction().Add(c.Pad.Move()).Add(c.Thumbs.Move()), Dash: pressed(Dash)}
	for _, w := range game.Weapons()[1:] {
		if pressed(ActionOf(w)) {
			in.Use = w
		}
	}
	if c.Keys.ByTouch {
		in.Target = r.aimByThumbs(&c.Thumbs, seen, in.Use)
	} else {
		in.Target = r.takeAim(c, seen)
	}
	in.Aim = r.aim
	in.Fire = r.trigger(c, seen, now)
	var atHand *controls.Action
	if pressed(Coins) {
		atHand = r.coins.press(seen.Scene, now)
	}
	wants := func(trade *controls.Action) bool { return pressed(trade) || trade == atHand }
	asked := Requests{Claim: wants(Claim), Buy: wants(Buy), Give: wants(Give)}
	return seen.Scene.Me().Wield(in), asked
}

// Idle returns the input of a player who is not at the controls. They keep facing the same way.
func (r *Reader) Idle() game.Input { return game.Input{Aim: r.aim} }

// takeAim follows the stick or the mouse, and returns the point aimed at.
func (r *Reader) takeAim(c *controls.Controls, seen Picture) (target physics.Vec) {
	if c.ByPad {
		angle, aiming := c.Pad.Aim()
		if aiming {
			r.aim = angle
		} else if c.Pad.Guessed() && c.Pad.Move() != (physics.Vec{}) { // its other axes may be anything
			r.aim = c.Pad.Move().Angle()
		}
		return r.StickTarget(seen.Scene)
	}
	target.X, target.Y = seen.Camera.ToWorld(c.Input.Mouse)
	me := seen.Scene.Me()
	if me != nil && !seen.Covered {
		r.aim = target.Sub(me.At).Angle()
	}
	return target
}

func (r *Reader) trigger(c *controls.Controls, seen Picture, now time.Time) bool {
	// A pull takes a frame or two to show as a reload.
	const settle = 100 * time.Millisecond
	press := c.Clicked(Fire, seen.Covered)
	held := c.Held(Fire) && !seen.Covered
	if c.ByPad {
		press = c.Pad.Pressed(Fire.Pad...)
		held = c.Pad.Held(Fire.Pad...)
	}
	r.armed = press || r.armed && held
	me := seen.Scene.Me()
	again := r.armed && me != nil && me.Reload == 0 && me.CanFire() && now.Sub(r.pulled) > settle
	if press || again {
		r.pulled = now
	}
	return press || again
}

// StickTarget returns the point that a stick aims at: along its direction, up to the first wall.
func (r *Reader) StickTarget(s *game.Scene) physics.Vec {
	far := s.Eye.Add(physics.Heading(r.aim).Scale(padReach))
	return s.Eye.Lerp(far, s.World.Reach(s.Eye, far, s.Gates))
}
