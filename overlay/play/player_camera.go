package play

import (
	"time"

	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// playerCamera stays with the player, and looks a little ahead of them.
type playerCamera struct {
	follower overlay.Follower
	aiming   bool // the last frame had a crosshair
}

// follows reports whether the camera is needed: the game asks for it, the screen is small, or the world is large.
func (c *playerCamera) follows(env *screen.Env, world paint.Rect) bool {
	return c.follower.Always || env.Phone || env.UI.ByTouch || overlay.IsLarge(world)
}

// follow moves the camera on by a frame that took so long, and returns its focus.
func (c *playerCamera) follow(env *screen.Env, area paint.Rect, eye physics.Vec, took time.Duration) *overlay.Focus {
	facing := c.facing(env, area)
	if env.Game.Server.Game.YUp {
		facing.Y = -facing.Y
	}
	return c.follower.Follow(area, eye, facing, took)
}

// facing returns the way on the screen in which the camera looks ahead: where the player aims, or else where they steer.
// A mouse counts by its place in the picture and not in the world, so that the camera never chases it.
func (c *playerCamera) facing(env *screen.Env, area paint.Rect) physics.Vec {
	const forSteering, forMouse = 0.6, 0.8
	thumb, _ := env.Thumbs.Aim()
	angle, stickAims := env.Pad.Aim()
	switch {
	case thumb != physics.Vec{}:
		return thumb
	case env.ByPad && stickAims && !env.Pad.Guessed():
		return physics.Heading(angle)
	case c.aiming && !env.ByPad && !env.UI.ByTouch:
		off := physics.Vec(env.Input.Mouse).Sub(physics.Vec(area.Centre()))
		share := physics.Vec{X: 2 * off.X / max(area.W, 1), Y: 2 * off.Y / max(area.H, 1)}
		return share.Scale(forMouse / max(share.Len(), 1))
	}
	return env.Direction().Add(env.Pad.Move()).Add(env.Thumbs.Move()).Unit().Scale(forSteering)
}
