package overlay

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// whyLayers is how many of the legend's first entries say why something happened.
const whyLayers = 2

var legend = [...]struct {
	name, meaning string
	on            func(*Layers) *bool
	sample        func(c *paint.Canvas, at paint.Point)
}{{
	"Shots, seen and judged", "Dashed white is the shot as you saw it. Pink is how the server judged it.",
	func(l *Layers) *bool { return &l.Shots },
	func(c *paint.Canvas, at paint.Point) {
		circle(c, at.Add(-7, 0), 6, true, seenColour)
		c.Disc(at.Add(7, 0), 6, judgedColour.Fade(0.25))
		circle(c, at.Add(7, 0), 6, false, judgedColour)
	},
}, {
	"Corrections", "An arrow from where your screen showed you to where you really were.",
	func(l *Layers) *bool { return &l.Corrections },
	func(c *paint.Canvas, at paint.Point) { c.Arrow(at.Add(-10, 0), at.Add(10, 0), 2, paint.Orange) },
}, {
	"Predicted body", "Where your game expects it to be when your keys reach the server.",
	func(l *Layers) *bool { return &l.Predicted },
	func(c *paint.Canvas, at paint.Point) { circle(c, at, 7, false, predictedColour) },
}, {
	"Authoritative ghost", "Where the server last said it was.",
	func(l *Layers) *bool { return &l.Authoritative },
	func(c *paint.Canvas, at paint.Point) { circle(c, at, 7, true, authoritativeColour) },
}, {
	"Interpolated position", "A little further back. Far bodies are drawn here.",
	func(l *Layers) *bool { return &l.Interpolated },
	diamond,
}, {
	"Resimulated path", "A dot for each of your steps that the server has not confirmed yet.",
	func(l *Layers) *bool { return &l.Path },
	func(c *paint.Canvas, at paint.Point) {
		for i := -2.0; i <= 2; i++ {
			c.Disc(at.Add(5*i, 0), 1.6, paint.Bright)
		}
	},
}, {
	"Collision shapes", "What can be hit or bumped into.",
	func(l *Layers) *bool { return &l.Shapes },
	func(c *paint.Canvas, at paint.Point) { c.Box(at, 14, 14, 0, 0, 1.5, shapeColour.Fade(0.7)) },
}}

// Legend names, in one line, the layers that are switched on. It is for DrawLayers without the panels.
func (o *Overlay) Legend(c *paint.Canvas, line paint.Rect) {
	const sample = 34 // the width of a layer's mark
	width, n := 0.0, 0.0
	for _, e := range legend {
		if *e.on(&o.Layers) {
			width += sample + noteText.Width(e.name)
			n++
		}
	}
	gap := clamp((line.W-width)/max(n, 1)-1, 0, 22)
	width += n * gap
	line.CutLeft(max(line.W-width+gap, 0) / 2)
	for _, e := range legend {
		if *e.on(&o.Layers) {
			e.sample(c, line.CutLeft(sample).Centre())
			line.CutLeft(c.TextIn(e.name, line, noteText) + gap)
		}
	}
}

// layersPanel is the layers' switches, and their legend.
func (o *Overlay) layersPanel(ui *widget.UI, r *paint.Rect) {
	heading(ui, r, "Why did that happen?")
	for i, e := range legend {
		if i == whyLayers {
			causesLegend(ui, r)
			heading(ui, r, "Look closer")
			if o.config.Zoomable {
				o.zoomSwitch(ui, r)
			}
		}
		line := r.CutTop(22)
		ui.Switch(line, e.name, e.on(&o.Layers))
		e.sample(&ui.Canvas, line.At(1, 0.5).Add(-16, 0))
		indented(ui, r, 20, e.meaning, tinyText)
		r.CutTop(3)
	}
}

func causesLegend(ui *widget.UI, r *paint.Rect) {
	r.CutLeft(20)
	for cause := core.CauseInput; cause <= core.CauseUnexplained; cause++ {
		line := r.CutTop(18)
		causeGlyph(&ui.Canvas, cause, line.CutLeft(16).At(0.35, 0.5), 4, 1)
		ui.TextIn(causes[cause].name, line, paint.Strong(12, causeColour(cause)))
		indented(ui, r, 16, causes[cause].meaning, tinyText)
	}
	r.CutLeft(-20)
}

func indented(ui *widget.UI, r *paint.Rect, by float64, text string, style paint.Style) {
	r.CutLeft(by)
	ui.Paragraph(text, r, style)
	r.CutLeft(-by)
}
