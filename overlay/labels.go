package overlay

import (
	"cmp"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// reserve keeps labels off a shape at a place.
func (p pen) reserve(s core.Shape, at core.Point) {
	side := 2*reachOf(s)*p.camera.Zoom + 4
	p.reserved = append(p.reserved, paint.Around(p.at(at), side, side))
}

// reserveBodies keeps labels off all that moves in the frame.
func (p pen) reserveBodies() {
	for i := range p.frame.Items {
		it := &p.frame.Items[i]
		switch p.config.Game.Schema.Kinds[it.Kind].Role {
		case schema.Prop:
			p.reserve(p.shape(it.ID, it.Kind), it.At())
		case schema.Avatar:
			if !p.config.hidden(p.frame, it.ID) {
				p.reservePlayer(it.At())
				p.reserve(p.shape(it.ID, it.Kind), it.At())
			}
		}
	}
}

// reservePlayer keeps labels off a player, and off the name that a game draws over them.
func (p pen) reservePlayer(at core.Point) {
	const nameWidth, nameHeight = 60, 24
	side := 1.5 * p.camera.Zoom
	body := paint.Around(p.at(at), side, side)
	name := paint.Around(p.at(at).Add(0, -(side+nameHeight)/2), nameWidth, nameHeight)
	p.reserved = append(p.reserved, body, name)
}

// reserveTrace keeps labels off a shot's shooter, and off its bodies both where they were rewound to and where they are.
func (p pen) reserveTrace(t *core.Trace) {
	p.reservePlayer(t.From)
	for _, pose := range t.Poses {
		p.reservePlayer(pose.At)
		p.reserve(p.shape(pose.ID, pose.Kind), pose.At)
		p.reservePlayer(cmp.Or(pose.Now, pose.At))
	}
}

// reserveRay keeps labels off a shot's ray, where they would seem to name a place on it.
func (p pen) reserveRay(t *core.Trace) {
	const pieces = 48
	if t.Form != core.FormRay || t.From == t.To {
		return
	}
	from, to := p.at(t.From), p.at(t.To)
	dx, dy := (to.X-from.X)/pieces, (to.Y-from.Y)/pieces
	for i := range pieces {
		along := float64(i) + 0.5
		p.reserved = append(p.reserved, paint.Around(from.Add(along*dx, along*dy), math.Abs(dx)+2, math.Abs(dy)+2))
	}
}

// label draws text as near to a point as it can without leaving the view or covering another label or a body. A line
// joins a label that is further away to the point. If there is no free place, it draws nothing.
func (p pen) label(text string, near paint.Point, colour paint.Colour, opacity float64) {
	edge, drawn := p.placeLabel(text, near, colour, opacity)
	if drawn && math.Hypot(edge.X-near.X, edge.Y-near.Y) > p.labelGap()+4 {
		p.c.Line(near, edge, 1, colour.Fade(0.45*opacity))
	}
}

// pointAt is label for a text that names one body. A line always joins it to a circle of some radius around the point.
func (p pen) pointAt(text string, at paint.Point, radius float64, colour paint.Colour) {
	edge, drawn := p.placeLabel(text, at, colour, 1)
	if drawn {
		p.c.Line(at.Polar(math.Atan2(edge.Y-at.Y, edge.X-at.X), radius), edge, 1.5, colour)
	}
}

// placeLabel draws a label if there is room, and returns the point of its edge that is nearest to what it names.
func (p pen) placeLabel(text string, near paint.Point, colour paint.Colour, opacity float64) (edge paint.Point, drawn bool) {
	if !p.camera.Area.Inset(-20, -20).Holds(near) {
		return edge, false
	}
	area := p.camera.Area.Inset(10, 10)
	style := paint.Strong(12, colour.Fade(opacity))
	lines := style.Wrap(text, min(area.W-12, 250))
	width := 0.0
	for _, line := range lines {
		width = max(width, style.Width(line))
	}
	box, found := p.freePlace(area, near, width+12, float64(len(lines))*style.LineHeight()+4)
	if !found {
		return edge, false
	}
	p.reserved = append(p.reserved, box)
	p.labels = append(p.labels, box)
	edge = box.Nearest(near)
	p.c.Fill(box, 4, paint.Night.Fade(0.85*opacity))
	box = box.Inset(6, 2)
	for _, line := range lines {
		p.c.Text(line, box.CutTop(style.LineHeight()).At(0, 0.5), style)
	}
	return edge, true
}

// labelGap is the least distance from a label to its point, which leaves room for a body there.
func (p pen) labelGap() float64 { return 0.75*p.camera.Zoom + 4 }

// labelDirections are tried in this order: below, above, right, left and the corners.
var labelDirections = [...]paint.Point{{Y: 1}, {Y: -1}, {X: 1}, {X: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}

// freePlace looks in widening rings around a point for a box that lies in an area and covers nothing that is reserved.
// It prefers one that is nearer to the point than to any rival, and whose line to the point crosses no label.
func (p pen) freePlace(area paint.Rect, near paint.Point, width, height float64) (box paint.Rect, found bool) {
	const rings, closeRings, ringStep = 24, 5, 16
	if height > area.H {
		return box, false
	}
	var next paint.Rect
	overlaps := func(r paint.Rect) bool { return r.Inset(-width/2-1, -height/2-1).Holds(next.Centre()) }
	misleads := func(rival paint.Point) bool { return distanceTo(next, rival) < distanceTo(next, near)-2 }
	for ring := range rings {
		gap := p.labelGap() + float64(ring*ringStep)
		for _, way := range labelDirections {
			next = paint.Around(near.Add(way.X*(gap+width/2), way.Y*(gap+height/2)), width, height)
			next.X = clamp(next.X, area.X, area.X+area.W-width)
			next.Y = clamp(next.Y, area.Y, area.Y+area.H-height)
			if slices.ContainsFunc(p.reserved, overlaps) {
				continue
			}
			if !slices.ContainsFunc(p.rivals, misleads) && !p.crossesLabel(near, next.Nearest(near)) {
				return next, true
			}
			if !found {
				box = next
				found = true
			}
		}
		if found && ring >= closeRings {
			break
		}
	}
	return box, found
}

func (p pen) crossesLabel(from, to paint.Point) bool {
	const samples = 16
	for i := range samples {
		share := float64(i) / samples
		at := from.Add(share*(to.X-from.X), share*(to.Y-from.Y))
		if slices.ContainsFunc(p.labels, func(label paint.Rect) bool { return label.Holds(at) }) {
			return true
		}
	}
	return false
}

func distanceTo(box paint.Rect, from paint.Point) float64 {
	_, distance := from.Toward(box.Nearest(from))
	return distance
}
