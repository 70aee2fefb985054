package shell

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
)

// The canvas is scaled with the window from the design size. Below leastScale text would be hard to read, so screens
// are laid out on a smaller canvas instead, down to the least size.
const (
	designWidth, designHeight = 1280, 720
	leastWidth, leastHeight   = 880, 660
	roomyWidth, roomyHeight   = 840, 480
	leastScale                = 0.9
)

// On a phone a unit is a little over a point, which makes a row of a menu the 44 points that a finger needs.
const (
	phoneUnit             = 1.05
	phoneShort, phoneLong = 300, 520 // the least canvas, either way up
)

// scale returns the length of a canvas unit in pixels.
func (w *Window) scale() float64 {
	// The screen on show needs a canvas of at least this size.
	width, height := float64(roomyWidth), float64(roomyHeight)
	if w.dense {
		width, height = leastWidth, leastHeight
	}
	if w.env.Phone && w.dense { // as large as will fit
		return w.scaleToFit(width, height)
	}
	if w.env.Phone {
		return w.phoneScale()
	}
	usual := max(w.scaleToFit(designWidth, designHeight), leastScale)
	usual = min(usual, w.scaleToFit(leastWidth, leastHeight))
	// A larger text size scales everything, as far as the screen still fits.
	wanted := usual * float64(w.env.Settings.TextSize) / 100
	return max(min(wanted, w.scaleToFit(width, height)), usual)
}

// phoneScale is the same either way up, so that turning the phone changes only the layout.
func (w *Window) phoneScale() float64 {
	short, long := min(w.size.X, w.size.Y), max(w.size.X, w.size.Y)
	wanted := phoneUnit * w.density * float64(w.env.Settings.TextSize) / 100
	return min(wanted, short/phoneShort, long/phoneLong)
}

// scaleToFit returns the largest scale at which the window holds a canvas of a size.
func (w *Window) scaleToFit(width, height float64) float64 {
	return min(w.size.X/width, w.size.Y/height)
}

// LayoutF asks for one pixel for each of the monitor's, so that nothing is stretched.
func (w *Window) LayoutF(width, height float64) (float64, float64) {
	w.Resize(width, height, w.monitor.densityFor(paint.Pt(width, height)))
	return w.size.X, w.size.Y
}

// monitor remembers the density of the window's monitor, because finding that takes round trips to the window system.
type monitor struct {
	density float64
	window  paint.Point // the size that the window had, in points
	until   int64       // the frame at which to ask again, since the window may have been moved
}

// densityFor returns how many pixels a point has, for a window that now has a size.
func (m *monitor) densityFor(window paint.Point) float64 {
	const keptFor = 15 // frames
	frame := ebiten.Tick()
	if frame >= m.until || window != m.window {
		*m = monitor{density: 1, window: window, until: frame + keptFor}
		if present := ebiten.Monitor(); present != nil {
			m.density = present.DeviceScaleFactor()
		}
	}
	return m.density
}

// Resize gives the window a size in points, on a screen with so many pixels to a point. Ebitengine has that done before
// each frame, so only a test needs to call it.
func (w *Window) Resize(width, height, density float64) {
	w.density = density
	w.size = paint.Pt(max(math.Ceil(width*density), 1), max(math.Ceil(height*density), 1))
}

// Layout is never called, since there is LayoutF.
func (w *Window) Layout(width, height int) (int, int) { return width, height }
