package viewer

import (
	"cmp"
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// lane is a kind of mark on the timeline, as an index into lanes.
type lane int

const (
	eventLane lane = iota
	shotLane
	correctionLane
	disconnectLane
)

var lanes = [...]struct {
	name   string
	colour paint.Colour
	y      float64 // from the middle of the track
}{
	eventLane:      {"", paint.Red, -6},
	shotLane:       {"shot", paint.Pink, 1},
	correctionLane: {"correction", paint.Orange, 8},
	disconnectLane: {"disconnect", paint.Bright, 0},
}

func laneOf(m *replay.Mark) lane {
	switch m.Kind {
	case replay.MarkEvent:
		return eventLane
	case replay.MarkShot:
		return shotLane
	case replay.MarkCorrection:
		return correctionLane
	default:
		return disconnectLane
	}
}

// draw draws a lane's mark around a point.
func (l lane) draw(c *paint.Canvas, at paint.Point) {
	colour := lanes[l].colour
	switch l {
	case eventLane:
		c.Disc(at, 3, colour)
	case shotLane:
		c.Fill(paint.Around(at, 1, 6), 0, colour)
	case correctionLane:
		c.Box(at, 4, 4, math.Pi/4, 0, 0, colour)
	case disconnectLane:
		c.Fill(paint.Around(at, 2, 22), 0, colour)
	}
}

// timeline draws the marks, with the first difference from today's step unless that is nil, and lets a drag seek.
func (t *transport) timeline(ui *widget.UI, track paint.Rect, first *replay.Difference) {
	if across, held := ui.Drag("timeline", track); held {
		t.seek(time.Duration(across * float64(t.length)))
	}
	place := func(at time.Duration) paint.Point { return track.At(float64(at)/float64(max(t.length, 1)), 0.5) }
	span := func(from, to time.Duration) paint.Rect {
		return paint.Rect{X: place(from).X, Y: track.Y, W: place(to).X - place(from).X, H: track.H}
	}
	ui.Fill(track, 3, paint.Night)
	ui.Fill(span(0, t.at), 3, paint.Raised)
	if from, to := t.clip(); to-from < t.length {
		ui.Fill(span(from, to), 0, paint.Cyan.Fade(0.2))
		ui.Frame(span(from, to), 0, 1, paint.Cyan)
	}
	var lastX [len(lanes)]float64
	for i := range t.marks {
		m := &t.marks[i]
		if m.Kind == replay.MarkGap {
			ui.Fill(span(m.At, m.Until), 0, paint.Amber.Fade(0.45))
		}
		l := laneOf(m)
		at := place(m.At)
		// In a long recording many marks share a pixel, and one stands for them.
		if at.X >= lastX[l]+2 {
			lastX[l] = at.X
			l.draw(&ui.Canvas, at.Add(0, lanes[l].y))
		}
	}
	if first != nil {
		at := place(first.At)
		ui.Line(at.Add(0, -13), at.Add(0, 13), 2, todayColour)
		ui.Box(at.Add(0, -13), 8, 8, math.Pi/4, 0, 0, todayColour)
	}
	ui.Line(place(t.at).Add(0, -13), place(t.at).Add(0, 13), 3, paint.Cyan)
}

// markLegend names the lanes, in two columns of two. The game names that of its events.
func markLegend(ui *widget.UI, area paint.Rect, events string) {
	for i, l := range lanes {
		column, row := float64(i/2), float64(i%2)
		cell := paint.Rect{X: area.X + column*46, Y: area.Y + row*area.H/2, W: 80, H: area.H / 2}
		ui.Clip(cell.Inset(0, 2), func() { lane(i).draw(&ui.Canvas, cell.At(0, 0.5).Add(4, 0)) })
		ui.Text(cmp.Or(l.name, events), cell.At(0, 0.5).Add(12, 0), paint.Plain(11, paint.Muted))
	}
}
