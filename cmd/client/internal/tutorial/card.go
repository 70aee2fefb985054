package tutorial

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// deafTime keeps a second press of whatever started the lesson from skipping it.
const deafTime = time.Second

// Card cuts the lesson's card off the top of an area, so that it covers nothing of the arena, and draws it. It reports whether
// the player wants to go on to a real match. It reads their keys only while they are attending.
func (l *Lesson) Card(env *screen.Env, area *paint.Rect, attending bool) (leave bool) {
	const pad, trackHeight, upright, roomy = 10, 4, 440, 900
	ui := &env.UI
	title, text := l.step.words(env)
	large, small := paint.Strong(16, paint.Amber), paint.Plain(13, paint.Bright)
	if area.W >= roomy && !ui.ByTouch {
		large.Size, small.Size = 22, 16
	}
	if l.doneAt != 0 && l.step < lagging {
		title = "Well done"
		large.Colour = paint.Green
	}
	label := l.buttonLabel(env)
	button := paint.Rect{W: paint.Plain(14, paint.Bright).Width(label) + 2*pad, H: ui.RowHeight(30)}
	titleHeight, textWidth := large.LineHeight(), area.W-3*pad-button.W
	if area.W < upright { // the button shares the title's line
		titleHeight = button.H
		textWidth = area.W - 2*pad
	}
	textHeight := float64(len(small.Wrap(text, textWidth))) * small.LineHeight()

	card := area.CutTop(titleHeight + textHeight + pad + trackHeight)
	ui.Panel(card, 0)
	l.drawProgress(&ui.Canvas, card.CutBottom(trackHeight))
	card = card.Inset(pad, pad/2)
	button.X = card.X + card.W - button.W
	button.Y = card.Y
	if area.W >= upright {
		button.Y += (card.H - button.H) / 2
	}
	ui.TextIn(title, paint.Rect{X: card.X, Y: card.Y, W: card.W - button.W, H: titleHeight}, large)
	ui.Paragraph(text, &paint.Rect{X: card.X, Y: card.Y + titleHeight, W: textWidth, H: textHeight}, small)

	clicked := attending && ui.Button(button, label, l.step == explaining)
	pressed := attending && (ui.Key(ebiten.KeyEnter, ebiten.KeyNumpadEnter) || env.Pad.Pressed(controls.PadY))
	return (clicked || pressed) && l.now >= deafTime
}

func (l *Lesson) buttonLabel(env *screen.Env) string {
	label := "Skip"
	if l.step == explaining {
		label = "Play"
	}
	switch {
	case env.UI.ByTouch:
		return label
	case env.ByPad:
		return label + " (Y)"
	}
	return label + " (Enter)"
}

// drawProgress draws a bar for each step. That of the bad link fills as its time passes.
func (l *Lesson) drawProgress(c *paint.Canvas, track paint.Rect) {
	for s := range stepCount {
		bar := track.Column(int(s), int(stepCount), 3)
		c.Fill(bar, 0, paint.Edge)
		switch {
		case s < l.step || s == l.step && (l.doneAt != 0 || s == explaining):
			c.Fill(bar, 0, paint.Green)
		case s == l.step:
			if s == lagging {
				bar.W *= min(float64(l.now-l.began)/float64(mostLag), 1)
			}
			c.Fill(bar, 0, paint.Amber)
		}
	}
}

// Point marks what the step is about in a picture of the arena, with an arrow from the player's ship in case that is far off.
func (l *Lesson) Point(c *paint.Canvas, camera paint.Camera, scene *game.Scene) {
	const near = 4 // metres
	place, found := l.target(scene)
	if !found || scene.Me() == nil {
		return
	}
	c.Clip(camera.Area, func() {
		if l.step == moving {
			at, radius := camera.ToCanvas(place.X, place.Y), beaconRadius*camera.Zoom
			c.Disc(at, radius, paint.Green.Fade(0.22+0.08*math.Sin(5*l.now.Seconds())))
			c.Ring(at, radius, 3, paint.Green)
		}
		way := place.Sub(scene.Eye)
		if way.Len() > near {
			from, to := scene.Eye.Add(way.Unit().Scale(1.6)), scene.Eye.Add(way.Unit().Scale(2.6))
			c.Arrow(camera.ToCanvas(from.X, from.Y), camera.ToCanvas(to.X, to.Y), 3, paint.Green)
		}
	})
}
