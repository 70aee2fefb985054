package overlay

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
)

// DrawPing draws the round trip and signal bars of a frame's link leftward from a point, and returns their width.
func DrawPing(c *paint.Canvas, f *core.Frame, right paint.Point) float64 {
	text, bars, colour := linkQuality(f)
	width := max(c.Text(text, right, paint.Plain(13, colour).Aligned(paint.Right))+26, 72)
	for i := range 4 {
		ink := paint.Edge
		if i < bars {
			ink = colour
		}
		height := 4 + 3*float64(i)
		c.Fill(paint.Rect{X: right.X - width + 5*float64(i), Y: right.Y + 6 - height, W: 3, H: height}, 1, ink)
	}
	return width
}

func linkQuality(f *core.Frame) (text string, bars int, colour paint.Colour) {
	rtt := f.Stats.RTT
	loss := max(f.Stats.LossUp, f.Stats.LossDown)
	text = fmt.Sprintf("%d ms", rtt.Round(time.Millisecond).Milliseconds())
	switch {
	case f.Status.Stale:
		return "offline", 0, paint.Red
	case loss > 0.1:
		return fmt.Sprintf("%s, %.0f%% lost", text, 100*loss), 1, paint.Red
	case rtt > 250*time.Millisecond:
		return text, 1, paint.Red
	case rtt > 120*time.Millisecond || loss > 0.03:
		return text, 2, paint.Amber
	case rtt > 60*time.Millisecond:
		return text, 3, paint.Green
	}
	return text, 4, paint.Green
}
