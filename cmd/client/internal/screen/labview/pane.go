package labview

import (
	"fmt"

	"github.com/hindsight/hindsight/cmd/client/internal/lab"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

const (
	paneGap    = 10
	paneHeader = 24
	closeUp    = 1.75 // times the whole map

	drawnColour    = paint.Green
	snapshotColour = paint.Amber
)

// pane draws one of the lab's pictures.
type pane struct {
	arena   render.Arena
	overlay *overlay.Overlay
	from    lab.Viewpoint // as last drawn
}

// paneHeight returns the height at which the map fills a pane of a width.
func paneHeight(width float64) float64 { return paneHeader + 0.8*width }

func (s *labScreen) drawPane(ui *widget.UI, p *pane, area paint.Rect, shown lab.Pane) {
	f := shown.History.Last()
	header := area.CutTop(paneHeader).Inset(2, 0)
	p.from = shown.From
	p.arena.Focus = nil
	if at, ok := s.lab.CloseUp(); ok {
		p.arena.Focus = &overlay.Focus{Centre: at, Zoom: closeUp}
	}
	p.arena.Show(shown.World, shown.History)
	p.arena.Draw(&ui.Canvas, area)
	drawTrail(&ui.Canvas, p.arena.Camera, shown.Trail)
	if s.layers {
		// A trail is about the past, which the predicted body would only hide.
		p.overlay.Layers.Predicted = !s.lab.Trails()
		p.overlay.DrawLayers(&ui.Canvas, p.arena.Camera, shown.History)
	}
	alert := overlay.ConnectionAlert(f.Status, "")
	if f.Status.Phase == netcode.Closed {
		alert = overlay.Alert{Title: "Disconnected", Detail: "The seat has expired. Press 0 to start afresh.", Colour: paint.Red}
	}
	if alert.Title != "" {
		strip := area.Inset(4, 4)
		ui.Layer()
		alert.Draw(&ui.Canvas, strip.CutBottom(66))
	}

	title, colour := "The server's truth", paint.Bright
	ticks := fmt.Sprintf("tick %.0f", f.Predicted)
	if player, ok := shown.From.Player(); ok {
		title, colour = player.String()+"'s screen", p.arena.Colour(f.Status.Seat)
		ticks = fmt.Sprintf("self at tick %.0f, others at %.0f", f.Predicted, f.Interpolated)
	}
	header.CutLeft(ui.TextIn(title, header, paint.Strong(14, colour)) + 8)
	if shown.Run == lab.Only {
		ui.TextIn(ticks, header, paint.Plain(12, paint.Muted).Aligned(paint.Right))
	} else {
		runBadge(ui, header, s.lab.Technique().Name, shown.Run)
	}
}

// runBadge says, at the right of a pane's header, whether the pane's run has the technique on.
func runBadge(ui *widget.UI, header paint.Rect, technique string, run lab.Run) {
	style := paint.Strong(12, paint.Night).Aligned(paint.Middle)
	text, colour := technique+" ON", paint.Green
	if run == lab.Off {
		text, colour = technique+" OFF", paint.Red
	}
	badge := header.CutRight(style.Width(text)+14).Inset(0, 3)
	ui.Fill(badge, 4, colour)
	ui.Text(text, badge.Centre(), style)
}

// drawTrail draws a dot for each frame, so that even motion makes a line, and a hop or a leap a break in it.
func drawTrail(c *paint.Canvas, camera paint.Camera, t lab.Trail) {
	c.Clip(camera.Area, func() {
		for _, at := range t.Drawn {
			c.Disc(camera.ToCanvas(at.X, at.Y), 0.1*camera.Zoom, drawnColour.Mix(paint.Night, 0.25))
		}
		for _, at := range t.Snapshots {
			c.Disc(camera.ToCanvas(at.X, at.Y), 0.065*camera.Zoom, paint.Night)
			c.Disc(camera.ToCanvas(at.X, at.Y), 0.045*camera.Zoom, snapshotColour)
		}
	})
}

// legend names the marks in the panes: a trail's if there is one, and else the layers'.
func (s *labScreen) legend(ui *widget.UI, row paint.Rect) {
	if !s.lab.Trails() {
		if s.layers {
			s.panes[0].overlay.Legend(&ui.Canvas, row)
		}
		return
	}
	const (
		sample    = 34 // the width of a mark
		drawn     = "Where Bo was, in each frame of the last second"
		snapshots = "Where each snapshot had him"
	)
	style := paint.Plain(12, paint.Muted)
	row.CutLeft((row.W - 2*sample - 22 - style.Width(drawn+snapshots)) / 2)
	at := row.CutLeft(sample).Centre()
	ui.Line(at.Add(-8, 0), at.Add(8, 0), 6, drawnColour.Mix(paint.Night, 0.25))
	row.CutLeft(ui.TextIn(drawn, row, style) + 22)
	ui.Disc(row.CutLeft(sample).At(0.7, 0.5), 2.5, snapshotColour)
	ui.Text(snapshots, row.At(0, 0.5), style)
}
