package overlay

import (
	"cmp"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// Look is how a game is drawn, if it leaves the camera, the top bar and the list of players to the library.
// The zero value draws the game's walls, shapes, shots and events, as for a recording of a game that the program does
// not know.
type Look struct {
	// Draw draws the world of a picture. The camera is aimed, and the canvas is clipped to the camera's area.
	Draw func(p *Picture)
	// World is all that there is to see, in the world's units. The default is the model's own if it is [Bounded], and
	// otherwise a view of the walls that widens to keep the player in it.
	World paint.Rect
	// NoNames leaves out the name that is otherwise drawn over each avatar.
	NoNames bool
	// Score, if set, returns what to show beside a player's name, in the top bar and in the list of players.
	Score func(f *core.Frame, seat schema.Seat) string
	// Describe puts an event into words for the overlay, or returns "" to leave it out. The default gives the event's
	// name and fields.
	Describe func(f *core.Frame, e *core.Event) string
}

// NewRenderer returns a renderer that draws a game with this look. The keys are for hints, and may be nil.
func (l Look) NewRenderer(game *core.Game, keys *controls.Keys) Renderer {
	return &lookRenderer{look: l, game: game, keys: keys}
}

type lookRenderer struct {
	look     Look
	game     *core.Game
	keys     *controls.Keys
	geometry geometryCache // of the model that was last drawn
}

func (*lookRenderer) Colour(seat schema.Seat) paint.Colour { return SeatColour(seat) }

func (r *lookRenderer) OverlayConfig() Config {
	return Config{Game: r.game, Geometry: func() *core.Geometry { return r.geometry.last }, Describe: r.look.Describe}
}

func (r *lookRenderer) Draw(p *Picture) {
	p.game = r.game
	p.geometry = r.geometry.of(p.Model)
	p.Keys = nil
	if p.HUD != nil && !p.HUD.Recorded && p.Frame().Status.Seat != 0 && (r.keys == nil || !r.keys.ByTouch) {
		p.Keys = r.keys
	}
	area := p.Area
	if p.HUD != nil {
		area = r.drawBars(p)
	}
	p.World = r.world(p)
	p.Camera = r.aim(p, area)
	p.Camera.FlipY = r.game.YUp
	p.shapes = newShapePen(p.Canvas, p.Camera)
	p.Clip(area, func() { r.drawWorld(p) })
	if r.look.Draw == nil && p.HUD != nil {
		p.Clip(p.Area, func() { r.drawEvents(p) })
	}
}

// aim returns a camera that has the players at this screen in view, unless the picture has a focus.
func (r *lookRenderer) aim(p *Picture, area paint.Rect) paint.Camera {
	var eyes []physics.Vec
	f := p.Frame()
	for _, seat := range [...]schema.Seat{viewerOf(f), f.Status.Partner} {
		avatar := f.Avatar(r.game.Schema, seat)
		if seat != 0 && avatar != nil {
			eyes = append(eyes, physics.Vec(avatar.At()))
		}
	}
	switch {
	case len(eyes) == 0:
		return AimCamera(area, p.World, physics.Vec(p.World.Centre()), p.Focus)
	case len(eyes) == 1 || p.Focus != nil:
		return AimCamera(area, p.World, eyes[0], p.Focus)
	}
	return aimAtTwo(area, p.World, eyes[0], eyes[1])
}

func (r *lookRenderer) drawWorld(p *Picture) {
	if r.look.Draw != nil {
		r.look.Draw(p)
	} else {
		p.DrawGrid()
		p.DrawWalls()
		p.DrawBodies()
		p.DrawShots()
		p.labelMarks()
	}
	p.Layer()
	if !r.look.NoNames {
		p.drawNames()
	}
	if p.Frame().Status.Stale { // the picture is out of date
		p.Layer()
		p.Fill(p.Camera.Area, 0, paint.Night.Fade(0.5))
	}
}

// viewerOf returns the seat whose picture a frame is, or zero if the frame has everything.
func viewerOf(f *core.Frame) schema.Seat { return cmp.Or(f.Status.Seat, f.Status.Watching) }
