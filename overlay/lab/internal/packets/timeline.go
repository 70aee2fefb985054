package packets

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

var (
	timelineSpans  = []time.Duration{time.Second, 3 * time.Second}
	messageColours = [...]paint.Colour{
		Other:     paint.Bright,
		Inputs:    paint.Cyan,
		Snapshot:  paint.Amber,
		Handshake: paint.Violet,
	}
)

// How far along its leg a message is drawn to end.
const (
	lostAt = 0.4
	lateAt = 0.9 // while it is later than expected
)

// Timeline draws each message as a line from its sender's lane to its receiver's. Set its fields before each Draw.
type Timeline struct {
	Messages []*Message
	Moment   time.Duration // at the right edge
	Selected *Message
	Stopped  bool // messages can be pointed at
	Paired   bool // the messages are of one run of two

	zoom int // index into timelineSpans
}

// Draw fills an area, and returns the message that was clicked, if any.
func (t *Timeline) Draw(ui *widget.UI, area paint.Rect) (clicked *Message) {
	ui.Panel(area, 8)
	area = area.Inset(12, 6)
	header := area.CutTop(22)
	ui.Choice(header.CutRight(140).Inset(0, 1), &t.zoom, "last 1 s", "last 3 s")
	header.CutRight(12)
	if t.Selected == nil {
		messageLegend(ui, &header)
	}

	names := area.CutLeft(52)
	g := graph{Rect: area.Inset(4, 10), now: t.Moment, span: timelineSpans[t.zoom]}
	for i, name := range []string{Names[0], "Server", Names[1]} {
		y := g.At(0, float64(i)/2).Y
		ui.Text(name, paint.Pt(names.X, y), paint.Strong(12, paint.Bright))
		ui.Fill(paint.Rect{X: g.X, Y: y - 1, W: g.W, H: 2}, 0, paint.Edge)
	}
	lines := g.lines(t.Messages)
	ui.Clip(g.Inset(-4, -6), func() {
		for _, l := range lines {
			l.draw(&ui.Canvas, l.Message == t.Selected)
		}
		g.drawNews(&ui.Canvas, lines)
	})
	pointed := nearestMessage(lines, ui.Input.Mouse)
	if pointed != nil && t.Stopped {
		ui.Tip(g.Rect, pointed.String())
		if ui.Clicked(g.Rect) {
			clicked = pointed
		}
	}
	if t.Selected != nil {
		ui.TextIn(t.Selected.String(), header, paint.Strong(12, paint.Bright))
	} else {
		t.hint(ui, header)
	}
	return clicked
}

// graph is where the timeline's lines go. Ada's lane is at its top, the server's in its middle and Bo's at its bottom.
type graph struct {
	paint.Rect
	now, span time.Duration
}

// line is as much of a message's journey as has happened by the moment on show.
type line struct {
	*Message
	from, to paint.Point
	lost     bool
}

// along returns the point a share of the way along a message's journey.
func (g graph) along(m *Message, share float64) paint.Point {
	const serverLane = 0.5
	playerLane := float64(m.Side)
	from, to := playerLane, serverLane
	if m.Way == link.Down {
		from, to = to, from
	}
	sinceNow := float64(m.Sent-g.now) + share*float64(m.Ends-m.Sent)
	return g.At(1+sinceNow/float64(g.span), from+(to-from)*share)
}

// lines returns a line for each message that is in sight.
func (g graph) lines(messages []*Message) (lines []line) {
	for _, m := range messages {
		if m.Sent > g.now || m.Ends < g.now-g.span {
			continue
		}
		share := min(float64(g.now-m.Sent)/float64(max(m.Ends-m.Sent, 1)), 1)
		if m.Fate == Flying {
			share = min(share, lateAt)
		}
		lost := m.Fate == Lost && share >= lostAt
		if lost {
			share = lostAt
		}
		lines = append(lines, line{m, g.along(m, 0), g.along(m, share), lost})
	}
	return lines
}

// drawNews writes a message's news on the middle of its line, unless the label of a later message is in the way.
func (g graph) drawNews(c *paint.Canvas, lines []line) {
	freeUntil := [2]float64{math.Inf(1), math.Inf(1)} // on each player's side
	for _, l := range slices.Backward(lines) {
		if l.News == "" {
			continue
		}
		style := paint.Strong(12, messageColours[l.Kind]).Aligned(paint.Middle)
		middle := paint.Pt((l.from.X+l.to.X)/2, (l.from.Y+l.to.Y)/2)
		box := paint.Around(middle, style.Width(l.News)+10, 16)
		box.X = min(box.X, g.X+g.W-box.W)
		box.Y = min(max(box.Y, g.Y), g.Y+g.H-box.H)
		if box.X > g.X && box.X+box.W < freeUntil[l.Side] {
			freeUntil[l.Side] = box.X
			c.Fill(box, 4, paint.Night)
			c.Text(l.News, box.Centre(), style)
		}
	}
}

// nearestMessage returns the message whose line is under a point, or nil.
func nearestMessage(lines []line, p paint.Point) (nearest *Message) {
	reach := 5.0
	for _, l := range lines {
		distance := physics.Vec(p).DistToSegment(physics.Vec(l.from), physics.Vec(l.to))
		if distance < reach {
			nearest = l.Message
			reach = distance
		}
	}
	return nearest
}

func (l line) draw(c *paint.Canvas, selected bool) {
	colour := messageColours[l.Kind]
	opacity, width := 1.0, 1.0
	switch {
	case selected:
		c.Line(l.from, l.to, 5, paint.Bright)
		width = 2.5
	case l.News != "":
		width = 2.4
	case l.Kind == Handshake:
		width = 1.6
	default: // the longer the journey, the more are in flight, so the fainter each
		opacity = 0.024 / max((l.Ends-l.Sent).Seconds(), 0.08)
	}
	c.Line(l.from, l.to, width, colour.Fade(opacity))
	if l.lost {
		lostMark(c, l.to)
	} else {
		c.Disc(l.to, width+0.8, colour)
	}
}

// hint explains the timeline, in as many sentences as fit.
func (t *Timeline) hint(ui *widget.UI, row paint.Rect) {
	style := paint.Plain(12, paint.Muted)
	first := "Each line is a packet, and its slant is its delay. "
	if t.Paired {
		first = "Each line is a packet of the run that is marked ON. "
	}
	for _, sentence := range []string{first, "Bold ones bring news. ", "When stopped, point at one."} {
		if style.Width(sentence) > row.W {
			return
		}
		row.CutLeft(ui.TextIn(sentence, row, style))
	}
}

func lostMark(c *paint.Canvas, at paint.Point) {
	c.Line(at.Add(-2.5, -2.5), at.Add(2.5, 2.5), 1.4, paint.Red)
	c.Line(at.Add(-2.5, 2.5), at.Add(2.5, -2.5), 1.4, paint.Red)
}

func messageLegend(ui *widget.UI, row *paint.Rect) {
	entry := func(name string) paint.Point {
		row.CutRight(ui.TextIn(name, *row, paint.Plain(12, paint.Muted).Aligned(paint.Right)))
		return row.CutRight(30).At(0.65, 0.5)
	}
	lostMark(&ui.Canvas, entry("lost"))
	for _, e := range []struct {
		name string
		kind Kind
	}{{"other", Other}, {"handshake", Handshake}, {"snapshot", Snapshot}, {"inputs", Inputs}} {
		at := entry(e.name)
		ui.Line(at.Add(-5, 4), at.Add(5, -4), 1.6, messageColours[e.kind])
	}
}
