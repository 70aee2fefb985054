package render

import (
	"math"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

const barHeight, stripHeight = 36, 30

// hud is the bars above and below the world.
type hud struct {
	top paint.Rect
	// strip lies under the top bar. It holds the messages of play, so that none covers the arena.
	strip paint.Rect
	// bottom has what is a player's own. It is empty for a spectator, who is not told that.
	bottom art.Bar
	// compact says that the thumbs have the bottom of the screen, or that it is narrow. The bottom bar is then cut down, and
	// lies over the top of the world with the strip.
	compact bool
	clear   paint.Rect // the part of the world that none of these covers
}

// layOut cuts the bars off an area, and returns what is left for the world.
func (h *hud) layOut(v *view, area paint.Rect) paint.Rect {
	const narrow = 440
	status := v.Frame.Status
	hasGauges := status.Seat != 0 || v.Scene.Seat != 0 && v.Recorded && !status.Spectator
	h.compact = v.byTouch() || v.Bounds().W < narrow
	h.top = area.CutTop(barHeight).Inset(14, 0)
	h.bottom = art.Bar{Canvas: v.Canvas, Mode: v.Scene.Round.Mode}
	if h.compact {
		h.layOutCompact(area, hasGauges && v.Scene.Round.Mode.Harms())
		return area
	}
	if hasGauges {
		h.bottom.Free = area.CutBottom(barHeight).Inset(14, 0)
	}
	h.strip = area.CutTop(stripHeight).Inset(8, 0)
	h.clear = area
	return area
}

// layOutCompact puts the gauges and the strip over the top of the world: side by side if there is room.
func (h *hud) layOutCompact(world paint.Rect, hasGauges bool) {
	const leastStrip = 300
	h.top = h.top.Inset(-6, 0)
	h.clear = world
	h.strip = h.clear.CutTop(stripHeight+2).Inset(4, 1)
	if !hasGauges {
		return
	}
	h.bottom.Free = h.strip.CutLeft(min(compactGaugesWidth, h.strip.W))
	h.strip.CutLeft(6)
	if h.strip.W < leastStrip {
		h.strip = h.clear.CutTop(stripHeight).Inset(4, 0)
	}
}

func (h *hud) draw(v *view, note string) {
	smallMap := smallMapBox(v, h.clear, h.compact)
	if showsPart(v) {
		v.Layer()
		drawEdgeMarks(v, h.clear)
		pointToLandmarks(v, h.clear, smallMap)
	}
	if smallMap.W > 0 {
		drawSmallMap(v, smallMap)
	}
	drawTopBar(v, h.top, note)
	switch {
	case h.bottom.Free.H == 0:
	case h.compact:
		drawCompactGauges(v, &h.bottom)
	default:
		drawBottomBar(v, &h.bottom)
	}
	drawWeaponHint(v, h.clear)
	if outOfAmmo(v) {
		pointToAmmo(&v.Pen)
	}
}

func outOfAmmo(v *view) bool {
	me := v.Scene.Me()
	return me != nil && !me.CanFire() && v.Scene.Round.Mode.Harms() && v.playing()
}

// pointToAmmo shows the way to the nearest ammunition.
func pointToAmmo(p *art.Pen) {
	eye := p.Scene.Eye
	var nearest physics.Vec
	best := math.Inf(1)
	for i, pickup := range p.Scene.World.Level.Pickups {
		if !pickup.Health && p.Scene.Waits[i] == 0 && pickup.At.Dist(eye) < best {
			nearest, best = pickup.At, pickup.At.Dist(eye)
		}
	}
	if math.IsInf(best, 1) {
		return
	}
	way := nearest.Sub(eye).Unit()
	from, to := eye.Add(way.Scale(1.3)), eye.Add(way.Scale(2))
	p.Clip(p.Camera.Area, func() {
		p.Arrow(p.At(from), p.At(to), 2.5, paint.Cyan)
		p.Ripple(nearest, 0.6, 1.6, math.Mod(p.Seconds(), 1), paint.Cyan)
	})
}

func drawCrosshair(c *paint.Canvas, scene *game.Scene, at paint.Point) {
	const radius = 9
	c.Layer()
	colour := paint.Bright
	me := scene.Me()
	switch {
	case me == nil:
		colour = paint.Faint
	case !me.CanFire() && scene.Round.Mode.Harms():
		colour = paint.Red
		c.Text("empty", at.Add(0, 24), paint.Strong(11, colour).Aligned(paint.Middle))
	case me.Reload > 0:
		colour = paint.Muted
		c.Arc(at, radius+5, 2, -math.Pi/2, 2*math.Pi*(1-me.Reload), paint.Cyan)
	}
	for arm := range 4 { // and no ring, which is the mark of the player's ship
		angle := float64(arm) * math.Pi / 2
		from, to := at.Polar(angle, 0.55*radius), at.Polar(angle, 1.2*radius)
		c.Line(from, to, 4.5, paint.Night.Fade(0.6))
		c.Line(from, to, 2, colour)
	}
	c.Disc(at, 1.6, colour)
}
