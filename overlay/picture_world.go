package overlay

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// This file has what a Look's Draw draws with. Places and lengths are in the world's units.

// DiscAt fills a circle in the world.
func (p *Picture) DiscAt(at core.Point, radius float64, colour paint.Colour) {
	p.Disc(p.At(at), radius*p.Camera.Zoom, colour)
}

// RingAt outlines a circle in the world, on its inside.
func (p *Picture) RingAt(at core.Point, radius, width float64, colour paint.Colour) {
	p.Ring(p.At(at), radius*p.Camera.Zoom, max(width*p.Camera.Zoom, 1), colour)
}

// LineAt draws a line in the world.
func (p *Picture) LineAt(from, to core.Point, width float64, colour paint.Colour) {
	p.Line(p.At(from), p.At(to), max(width*p.Camera.Zoom, 1), colour)
}

// ShapeAt fills a circle or a convex polygon in the world, turned by the spot's angle.
func (p *Picture) ShapeAt(shape core.Shape, spot core.Spot, colour paint.Colour) {
	p.shapePen().draw(shape, spot, shapeStyle{fill: colour, line: colour})
}

func (p *Picture) shapePen() *shapePen {
	if p.shapes == nil || p.shapes.camera != p.Camera {
		p.shapes = newShapePen(p.Canvas, p.Camera)
	}
	return p.shapes
}

// DrawGrid draws a floor under all that there is to see, with lines a round distance apart.
func (p *Picture) DrawGrid() {
	const leastGap, mostLines = 28, 400 // canvas units; each way
	world := p.World
	floor := paint.Around(p.At(core.Point(world.Centre())), world.W*p.Camera.Zoom, world.H*p.Camera.Zoom)
	floor = floor.Intersect(p.Camera.Area)
	if !(floor.W > 0 && floor.H > 0) {
		return
	}
	p.Fill(floor, 0, paint.Panel)
	step := roundUp(leastGap / p.Camera.Zoom)
	gap := step * p.Camera.Zoom
	x, y := p.Camera.ToWorld(floor.At(0, 0))
	first := p.At(core.Point{X: math.Round(x/step) * step, Y: math.Round(y/step) * step})
	for i := range mostLines {
		at := first.Add(float64(i)*gap, float64(i)*gap)
		if at.X > floor.X && at.X < floor.X+floor.W {
			p.Fill(paint.Rect{X: at.X, Y: floor.Y, W: 1, H: floor.H}, 0, paint.Raised.Fade(0.7))
		}
		if at.Y > floor.Y && at.Y < floor.Y+floor.H {
			p.Fill(paint.Rect{X: floor.X, Y: at.Y, W: floor.W, H: 1}, 0, paint.Raised.Fade(0.7))
		}
	}
}

// DrawWalls draws the model's walls. One that stops bodies from one side only is paler, and a sensor is dashed. Like
// DrawBody, DrawBodies and DrawShots, it draws only within a [Look]'s Draw.
func (p *Picture) DrawWalls() {
	if p.geometry == nil {
		return
	}
	pen := newShapePen(p.Canvas, p.Camera) // so that no number of walls leaves out the bodies
	for _, wall := range p.geometry.Walls {
		style := shapeStyle{fill: paint.Edge, line: paint.Faint}
		switch {
		case wall.Sensor:
			style = shapeStyle{fill: paint.Faint.Fade(0.12), line: paint.Faint, dashed: true}
		case wall.OneWay:
			style.fill = paint.Edge.Fade(0.4)
		}
		pen.draw(wall.Shape, core.Spot{At: wall.At}, style)
	}
}

// DrawBodies draws each item that has a place, in its owner's colour, with the avatars on top, and then the joints.
func (p *Picture) DrawBodies() {
	if p.game == nil {
		return
	}
	items := p.Frame().Items
	for role := schema.Abstract; role <= schema.Avatar; role++ {
		for i := range items {
			if it := &items[i]; p.game.Schema.Kinds[it.Kind].Role == role {
				p.DrawBody(it, p.SeatColour(it.Owner))
			}
		}
	}
	p.DrawJoints()
}

// DrawBody draws an item's shape at its place and angle. An item without a shape is a small mark, an open door or a
// sensor is dashed, and an item without a place is left out.
func (p *Picture) DrawBody(it *core.Item, colour paint.Colour) {
	if p.game == nil {
		return
	}
	shape, spot, solid := p.geometry.Place(p.game.Schema, it)
	if !spot.Known {
		return
	}
	kind := &p.game.Schema.Kinds[it.Kind]
	opacity := 1 - it.Fade
	style := shapeStyle{fill: colour.Mix(paint.Night, 0.6).Fade(opacity), line: colour.Fade(opacity)}
	switch {
	case shape.Empty() && kind.Role == schema.Avatar:
		shape.Radius = 2 * markRadius / p.Camera.Zoom
	case shape.Empty():
		style.fill = style.line
	case shape.Sensor || !solid:
		style = shapeStyle{fill: colour.Fade(0.1 * opacity), line: style.line, dashed: true}
	}
	drawn := p.shapePen().draw(shape, spot, style)
	turns := slices.ContainsFunc(kind.Fields, func(f schema.Field) bool { return f.Blend == schema.Angle && f.Min != f.Max })
	if drawn && turns && len(shape.Corners) == 0 && shape.Radius > 0 { // only a spoke shows how a circle has turned
		mid := p.At(spot.At)
		p.Line(mid, mid.Polar(p.Camera.Turn(spot.Angle), shape.Radius*p.Camera.Zoom), 1.5, style.line)
	}
}

// DrawShots draws the rays of the last moments, fading, in their shooters' colours. The player's own is drawn at once,
// as they saw it, and another's when its verdict comes.
func (p *Picture) DrawShots() {
	const shownFor, most = 400 * time.Millisecond, 32
	if p.game == nil {
		return
	}
	f := p.Frame()
	draw := func(ray *core.Trace, shooter schema.Seat, age time.Duration) {
		if ray.From == ray.To || age >= shownFor {
			return
		}
		colour := p.SeatColour(shooter).Fade(1 - float64(age)/float64(shownFor))
		if ray.Form != core.FormRay {
			newShapePen(p.Canvas, p.Camera).form(ray, shapeStyle{line: colour, fill: colour.Fade(0.2)})
			for victim := range ray.Victims() {
				p.Glow(p.At(victim.At), 14, colour)
			}
			return
		}
		p.Line(p.At(ray.From), p.At(ray.To), 2, colour)
		if ray.Hit != 0 {
			p.Glow(p.At(ray.To), 14, colour)
		}
	}
	for _, m := range lastOf(p.History.shots(shownFor), most) {
		if v := m.Verdict; !m.Own && v != nil && v.Kind() == core.VerdictRay {
			draw(&v.Trace, v.Shooter, f.At-m.At)
		}
	}
	for _, shot := range lastOf(f.Shots, most) {
		if shot.Own && shot.Expected {
			shooter := viewerOf(f)
			if shot.Partner {
				shooter = f.Status.Partner
			}
			draw(&shot.Seen, shooter, p.game.Duration(f.Predicted-float64(shot.Tick)))
		}
	}
}

// labelMarks names the kind of each item that is drawn as a mark, unless there are too many to read.
func (p *Picture) labelMarks() {
	const most = 24
	var marks []*core.Item
	items := p.Frame().Items
	for i := range items {
		it := &items[i]
		role := p.game.Schema.Kinds[it.Kind].Role
		isMark := (role == schema.Scenery || role == schema.Prop) && p.geometry.Shape(it.ID, it.Kind).Empty()
		if isMark && p.Camera.Area.Holds(p.At(it.At())) {
			marks = append(marks, it)
		}
	}
	if len(marks) > most {
		return
	}
	for _, it := range marks {
		below := paint.Around(p.At(it.At()).Add(0, markRadius+9), 120, 12)
		p.TextIn(p.game.Schema.Kinds[it.Kind].Name, below, paint.Plain(11, paint.Muted.Fade(1-it.Fade)).Aligned(paint.Middle))
	}
}

// drawNames draws each player's name over their avatar, or under it at the top of the view.
func (p *Picture) drawNames() {
	const height, widest, tries = 15, 160, 3
	f, area := p.Frame(), p.Camera.Area
	var placed []paint.Rect
	for i := range f.Items {
		it := &f.Items[i]
		body := p.At(it.At())
		if p.game.Schema.Kinds[it.Kind].Role != schema.Avatar || !area.Holds(body) || len(placed) == int(schema.MaxSeat) {
			continue
		}
		name := seatName(f, it.Owner)
		style := paint.Plain(12, paint.Bright).Aligned(paint.Middle)
		back := paint.Night.Fade(0.55)
		if who, _ := f.Player(it.Owner); who.Away {
			name += " (away)"
			style.Colour = paint.Amber
		}
		if it.Owner == viewerOf(f) || f.Status.IsLocal(it.Owner) {
			style = paint.Strong(12, paint.Night).Aligned(paint.Middle)
			back = paint.Bright
		}
		up := -(max(reachOf(p.geometry.Shape(it.ID, it.Kind))*p.Camera.Zoom, 2*markRadius) + height/2 + 5)
		if body.Y+up-height/2 < area.Y {
			up = -up
		}
		tag := paint.Around(body.Add(0, up), min(style.Width(name)+8, widest), height)
		tag.X = max(min(tag.X, area.X+area.W-tag.W), area.X)
		overlaps := func(other paint.Rect) bool { return other.Inset(-tag.W/2, -tag.H/2).Holds(tag.Centre()) }
		for n := 0; n < tries && slices.ContainsFunc(placed, overlaps); n++ {
			tag.Y += math.Copysign(height+1, up)
		}
		placed = append(placed, tag)
		p.Box(tag.Centre(), tag.W, tag.H, 0, 5, 0, back)
		p.TextIn(name, tag, style)
	}
}
