package art

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Bar is the HUD's bottom bar, which gauges fill from the left.
type Bar struct {
	*paint.Canvas
	Free paint.Rect // what no gauge has taken yet
	Mode game.Mode
}

// Caption adds the name of a gauge.
func (b *Bar) Caption(text string) {
	width := b.TextIn(text, b.Free, paint.Strong(11, paint.Muted))
	b.Free.CutLeft(width + 8)
}

// Meter draws a strip of which a share is filled.
func (b *Bar) Meter(area paint.Rect, share float64, colour paint.Colour) {
	b.Fill(area, 3, paint.Raised)
	b.Fill(area.CutLeft(area.W*share), 3, colour)
}

// Cooldown adds a gauge that fills as a wait goes from 1 to 0, and then lights up.
func (b *Bar) Cooldown(caption string, wait float64, colour paint.Colour) {
	if wait > 0 {
		colour = paint.Faint
	}
	b.Caption(caption)
	b.Meter(b.Free.CutLeft(44).Inset(0, 13), 1-wait, colour)
	b.Free.CutLeft(18)
}

// pips adds a row of marks in a width, of which those that are left are lit. They dim as a wait goes from 0 to 1.
func (b *Bar) pips(left, of int, width, gap, wait float64, lit paint.Colour) {
	for i := range of {
		colour := paint.Raised
		if i < left {
			colour = lit.Mix(paint.Edge, 0.8*wait)
		}
		b.Fill(b.Free.CutLeft(width/float64(of)).Inset(gap/2, 10), 3, colour)
	}
	b.Free.CutLeft(16)
}
