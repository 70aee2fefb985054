package lab

import (
	"errors"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

const (
	paneGap    = 10
	paneHeader = 24

	drawnColour    = paint.Green
	snapshotColour = paint.Amber
)

// pane draws one of the lab's pictures.
type pane struct {
	renderer overlay.Renderer
	overlay  *overlay.Overlay

	// As last drawn.
	from   viewpoint
	frame  *core.Frame
	camera paint.Camera
}

// paneHeight returns the height that a pane of a width would like.
func paneHeight(width float64) float64 { return paneHeader + 0.8*width }

func (s *labScreen) drawPane(ui *widget.UI, p *pane, area paint.Rect, shown view) {
	f := shown.history.Last()
	header := area.CutTop(paneHeader).Inset(2, 0)
	picture := overlay.Picture{Canvas: &ui.Canvas, Area: area, History: shown.history, Model: f.Model, Focus: s.focus(shown.from)}
	if picture.Model == nil { // the client is fetching a new map
		picture.Model = s.stage.Truth.Last().Model
	}
	p.renderer.Draw(&picture)
	p.from = shown.from
	p.frame = f
	p.camera = picture.Camera
	drawTrail(&ui.Canvas, p.camera, shown)
	if s.layers {
		// A trail is about the past, which the predicted body would only hide.
		p.overlay.Layers.Predicted = !s.trails()
		p.overlay.Later = shown.later
		p.overlay.DrawLayers(&ui.Canvas, p.camera, shown.history)
	}
	alert := overlay.ConnectionAlert(f.Status, "")
	if f.Status.Phase == core.Closed {
		alert = overlay.Alert{Title: "Disconnected", Detail: s.farewell(f.Status.Err), Colour: paint.Red}
	}
	if alert.Title != "" {
		strip := area.Inset(4, 4)
		ui.Layer()
		alert.Draw(&ui.Canvas, strip.CutTop(66))
	}

	title, colour := "The server's truth", paint.Bright
	ticks := fmt.Sprintf("tick %.0f", f.Predicted)
	if player, ok := shown.from.player(); ok {
		title, colour = player.String()+"'s screen", p.renderer.Colour(f.Status.Seat)
		ticks = fmt.Sprintf("self at tick %.0f, others at %.0f", f.Predicted, f.Interpolated)
	}
	header.CutLeft(ui.TextIn(title, header, paint.Strong(14, colour)) + 8)
	if shown.run == onlyRun {
		ui.TextIn(ticks, header, paint.Plain(12, paint.Muted).Aligned(paint.Right))
	} else {
		runBadge(ui, header, s.technique().String(), shown.run)
	}
}

// focus returns where a pane's camera points. The server has no player to follow, so it shows the whole world.
func (s *labScreen) focus(from viewpoint) *overlay.Focus {
	if s.guide != nil && s.guide.lesson.Focus != nil {
		return s.guide.lesson.Focus
	}
	if from == serversTruth {
		return &overlay.Focus{Zoom: 1}
	}
	return nil
}

// farewell says why a client has closed, and how to go on.
func (s *labScreen) farewell(err error) string {
	why := "The match has ended."
	if errors.Is(err, core.ErrSeatExpired) {
		why = "The seat has expired."
	}
	if s.yields(ebiten.KeyDigit0) {
		return why
	}
	return why + " Press 0 to start afresh."
}

// runBadge says, at the right of a pane's header, whether the pane's run has the technique on.
func runBadge(ui *widget.UI, header paint.Rect, technique string, of run) {
	style := paint.Strong(12, paint.Night).Aligned(paint.Middle)
	text, colour := technique+" ON", paint.Green
	if of == offRun {
		text, colour = technique+" OFF", paint.Red
	}
	badge := header.CutRight(style.Width(text)+14).Inset(0, 3)
	ui.Fill(badge, 4, colour)
	ui.Text(text, badge.Centre(), style)
}

// drawTrail draws a dot for each frame, so that even motion makes a line, and a hop or a leap a break in it.
func drawTrail(c *paint.Canvas, camera paint.Camera, t view) {
	unit := min(max(camera.Zoom, 12), 120) // the dots grow with the picture, but stay dots whatever the world's unit
	c.Clip(camera.Area, func() {
		for _, at := range t.drawn {
			c.Disc(camera.ToCanvas(at.X, at.Y), 0.1*unit, drawnColour.Mix(paint.Night, 0.25))
		}
		for _, at := range t.snapshots {
			c.Disc(camera.ToCanvas(at.X, at.Y), 0.065*unit, paint.Night)
			c.Disc(camera.ToCanvas(at.X, at.Y), 0.045*unit, snapshotColour)
		}
	})
}

// legend names the marks in the panes: a trail's if there is one, and else the layers'.
func (s *labScreen) legend(ui *widget.UI, row paint.Rect) {
	if !s.trails() {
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
