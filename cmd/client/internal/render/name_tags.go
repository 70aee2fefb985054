package render

import (
	"slices"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay/paint"
)

// nameTags draws each player's name and health above them, or below when they are at the top edge.
type nameTags struct {
	placed []paint.Rect // in this frame
}

func (t *nameTags) draw(p *art.Pen) {
	t.placed = t.placed[:0]
	eachPlayer(p, t.drawTag)
}

func (t *nameTags) drawTag(p *art.Pen, f figure) {
	area := p.Camera.Area
	body := p.At(f.At)
	gap := p.Metres(1.6*level.PlayerRadius) + 3
	side := -1.0 // above
	if body.Y-gap-20 < area.Y {
		side = 1
	}
	at := body.Add(0, side*gap)
	if p.Scene.Round.Mode.Harms() {
		drawHealthBar(p.Canvas, f, at)
	}
	if !area.Holds(body) {
		return
	}

	name := paint.Isolate(f.who.Name)
	style := paint.Plain(12, paint.Bright.Fade(f.lit)).Aligned(paint.Middle)
	back := paint.Night.Fade(0.4 * f.lit)
	if p.Scene.Round.Phase == game.WarmUp && p.Scene.Score(f.Seat).Ready && !f.who.Bot {
		name += " (ready)"
	}
	if f.who.Away {
		name += " (away)"
		style.Colour = paint.Amber.Fade(f.lit)
	}
	if f.Seat == p.Own {
		style.Bold = true
		style.Colour = paint.Night
		back = paint.Bright
	}
	half := style.Width(name)/2 + 3
	x := min(max(at.X, area.X+half), area.X+area.W-half)
	tag := t.place(paint.Around(paint.Pt(x, at.Y+side*12), 2*half, 13), side)
	p.Box(tag.Centre(), tag.W+2, 14, 0, 5, 0, back)
	p.Text(name, tag.Centre(), style)
}

// place moves a tag up or down while it would run into another, three times at most.
func (t *nameTags) place(tag paint.Rect, side float64) paint.Rect {
	overlaps := func(other paint.Rect) bool { return other.Inset(-tag.W/2, -6).Holds(tag.Centre()) }
	for range 3 {
		if !slices.ContainsFunc(t.placed, overlaps) {
			break
		}
		tag.Y += side * (tag.H + 1)
	}
	t.placed = append(t.placed, tag)
	return tag
}

func drawHealthBar(c *paint.Canvas, f figure, at paint.Point) {
	const width = 32
	left := width * float64(f.Health) / game.MaxHealth
	c.Box(at, width+2, 6, 0, 2, 0, paint.Night.Fade(0.8*f.lit))
	c.Box(at.Add((left-width)/2, 0), left, 3, 0, 1.5, 0, healthColour(f.Health).Fade(f.lit))
}

func healthColour(health int) paint.Colour {
	switch {
	case health > 60:
		return paint.Green
	case health > 30:
		return paint.Amber
	}
	return paint.Red
}
