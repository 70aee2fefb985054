// Package render draws the arena and its HUD from a history of frames. Effects follow from the history alone,
// so live play, a frozen moment and the lab's panes are all drawn the same way. What belongs to one weapon or one
// mode is in package art.
package render

import (
	"cmp"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// Arena draws one view of a match. Call Show, and then any of the methods that draw.
type Arena struct {
	Focus *overlay.Focus // nil shows the whole map, or follows the player on a large one

	Shake bool // events may jolt the picture

	// For Screen.
	Audience
	Note    string // for the top bar
	Quiet   bool   // the game's own messages are left out
	Covered bool   // a sheet or the scores will lie over the picture, so a banner would only show around that
	// Alert takes the place of all other messages. That of a connection which is not well is the default.
	Alert overlay.Alert

	Scene  game.Scene   // as last shown
	Camera paint.Camera // as last drawn
	Strip  paint.Rect   // where other messages may go over what Screen last drew

	view  view
	world world
	hud   hud
}

// Audience is who looks at the picture, which decides what the HUD says to them.
type Audience struct {
	Keys     *controls.Keys
	Practice bool // there is no round to win
	Recorded bool // nobody is playing, so keys are not hinted at
	Hosting  bool // the player can pause the match
	Newcomer bool // the player has not had the lesson, so the lobby names the controls
	ByPad    bool // the player is using a gamepad
}

// Show makes the last frame of a history the one to draw.
func (a *Arena) Show(world *game.World, history overlay.History) {
	a.view.show(&a.Scene, world, history)
}

// MarkAsOwn gives the white ring to a seat until the next Show, in a picture that is seen through other eyes.
func (a *Arena) MarkAsOwn(seat schema.Seat) { a.view.Own = seat }

// ShowEmpty is Show for a map as a round of some mode begins on it, without players.
func (a *Arena) ShowEmpty(l *level.Level, mode game.Mode) {
	a.Show(game.NewWorld(l), nil)
	scene := &a.Scene
	scene.Round.Mode = mode
	for _, p := range l.Props {
		scene.Props = append(scene.Props, game.Prop{Pose: p.Pose, Ball: p.Ball})
	}
	for i, g := range l.Gates {
		if !g.Open {
			scene.Gates |= 1 << i
		}
	}
	preview := art.OfMode(mode).Preview
	if preview != nil {
		preview(scene)
	}
}

// on returns the view, ready to draw on a canvas.
func (a *Arena) on(c *paint.Canvas) *view {
	a.view.Canvas = c
	a.view.Scene = &a.Scene
	a.view.Audience = a.Audience
	return &a.view
}

// Draw draws the world in an area.
func (a *Arena) Draw(c *paint.Canvas, area paint.Rect) {
	v := a.on(c)
	a.Camera = overlay.AimCamera(area, Bounds(a.Scene.World.Level), a.Scene.Eye, a.Focus)
	if a.Shake {
		a.Camera.Centre = a.Camera.Centre.Add(shake(v))
	}
	v.Camera = a.Camera
	a.world.draw(v)
}

// Screen draws the world with the HUD around it, as the player sees them.
func (a *Arena) Screen(c *paint.Canvas, area paint.Rect) {
	v := a.on(c)
	area = a.hud.layOut(v, area)
	a.Draw(c, area)
	a.hud.draw(v, a.Note)
	alert := cmp.Or(a.Alert, overlay.ConnectionAlert(v.Frame.Status, ""))
	alertInTheWay := a.hud.compact && alert.Title != ""
	if !a.Quiet && !a.Covered && !alertInTheWay {
		drawBanner(v, a.hud.clear)
		drawGoalLine(v, a.hud.clear)
		drawPrimer(v, a.hud.clear)
	}
	if a.Recorded && !a.Quiet {
		recordedTalk(v).Draw(c, area, v.Frame.At, false)
	}
	a.Strip = a.hud.strip
	switch {
	case alert.Title != "":
		c.Layer()
		alert.Draw(c, alert.Fit(a.hud.strip))
		a.Strip = a.hud.top.Inset(-6, 3) // nothing may hide an alert
	case !a.Quiet:
		free := drawNotices(v, a.hud.strip)
		drawKillFeed(v, free)
	}
	drawOwnMark(v)
}

// Crosshair draws the aiming mark, which shows the main weapon reloading.
func (a *Arena) Crosshair(c *paint.Canvas, at paint.Point) { drawCrosshair(c, &a.Scene, at) }

// Scoreboard draws the standings over an area. After a round it adds the awards, the evening's standings and any vote,
// and returns where the choices of the vote are.
func (a *Arena) Scoreboard(c *paint.Canvas, area paint.Rect) (choices []paint.Rect) {
	return drawScoreboard(a.on(c), area)
}

// Outcome says who has won a round that is over.
func (a *Arena) Outcome() (string, paint.Colour) { return outcome(&a.view) }

// LastSeen returns where a player is in the picture or, if they are not in it, where they lately died.
func (a *Arena) LastSeen(seat schema.Seat) (place physics.Vec, known bool) {
	p := a.Scene.Player(seat)
	if p != nil {
		return p.At, true
	}
	return a.view.deathPlace(seat)
}

// Colour returns a seat's colour, which is its team's if it has one.
func (a *Arena) Colour(seat schema.Seat) paint.Colour { return art.SeatColour(&a.Scene, seat) }

// OverlayConfig describes the arena to an overlay that is drawn over this view of it.
func (a *Arena) OverlayConfig() overlay.Config {
	a.view.Scene = &a.Scene
	return overlayConfig(&a.view)
}
