package overlay

import (
	"cmp"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// Look is how a game is drawn, if it leaves the camera, the top bar and the list of players to the library.
// The zero value draws the game's walls and shapes, as for a recording of a game that the program does not know.
type Look struct {
	// Draw draws the world of a picture. The camera is aimed, and the canvas is clipped to the camera's area.
	Draw func(p *Picture)
	// World is all that there is to see, in the world's units. The default is what the walls enclose.
	World paint.Rect
	// Score, if set, returns what to show beside a player's name in the list of players.
	Score func(f *core.Frame, seat schema.Seat) string
	// Describe puts an event into words for the overlay, or returns "" to leave it out.
	Describe func(f *core.Frame, e *core.Event) string
}

// NewRenderer returns a renderer that draws a game with this look.
func (l Look) NewRenderer(game *core.Game) Renderer { return &lookRenderer{look: l, game: game} }

type lookRenderer struct {
	look     Look
	game     *core.Game
	model    core.Model // as last drawn
	geometry *core.Geometry
}

var seatColours = [...]paint.Colour{paint.Cyan, paint.Orange, paint.Green, paint.Pink, paint.Amber, paint.Violet, paint.Red}

// SeatColour returns a colour for a seat. Neighbouring seats have different ones.
func SeatColour(seat schema.Seat) paint.Colour {
	if seat == 0 {
		return paint.Muted
	}
	return seatColours[int(seat-1)%len(seatColours)]
}

func (*lookRenderer) Colour(seat schema.Seat) paint.Colour { return SeatColour(seat) }

func (r *lookRenderer) OverlayConfig() Config {
	shape := func(id schema.ID, kind uint8) Shape { return r.geometry.Shape(id, kind) }
	return Config{Game: r.game, Shape: shape, Describe: r.look.Describe}
}

func (r *lookRenderer) Draw(p *Picture) {
	if p.Model != r.model {
		r.model = p.Model
		r.geometry = core.GeometryOf(p.Model)
	}
	area := p.Area
	if p.HUD != nil {
		area = r.drawBars(p)
	}
	p.World = r.world()
	p.Camera = AimCamera(area, p.World, r.eye(p.Frame()), p.Focus)
	p.Camera.FlipY = r.game.YUp
	if r.look.Draw != nil {
		p.Clip(area, func() { r.look.Draw(p) })
	}
}

func (r *lookRenderer) world() paint.Rect {
	if r.look.World != (paint.Rect{}) {
		return r.look.World
	}
	least, most, _ := r.geometry.Bounds()
	return paint.Rect{X: least.X, Y: least.Y, W: most.X - least.X, H: most.Y - least.Y}.Inset(-1, -1)
}

// eye returns where the player whose picture a frame is has their avatar.
func (r *lookRenderer) eye(f *core.Frame) physics.Vec {
	seat := cmp.Or(f.Status.Seat, f.Status.Watching)
	for i := range f.Items {
		it := &f.Items[i]
		if it.Owner == seat && r.game.Schema.Kinds[it.Kind].Role == schema.Avatar {
			return physics.Vec(it.At())
		}
	}
	return physics.Vec(r.world().Centre())
}

// drawBars draws the HUD, and returns the area that it leaves for the world.
func (r *lookRenderer) drawBars(p *Picture) paint.Rect {
	area := p.Area
	top := area.CutTop(36).Inset(14, 0)
	p.TextIn(p.HUD.Note, top, paint.Plain(13, paint.Muted).Aligned(paint.Right))
	p.Strip = area.CutTop(30).Inset(8, 0)
	alert := cmp.Or(p.HUD.Alert, ConnectionAlert(p.Frame().Status, ""))
	if alert.Title != "" {
		alert.Draw(p.Canvas, p.Strip)
		p.Strip = top.Inset(-6, 3) // nothing may hide an alert
	}
	return area
}

func (*lookRenderer) DrawScores(*Picture) {}
