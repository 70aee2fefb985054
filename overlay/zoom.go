package overlay

import (
	"math"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// In canvas units to one of the world's. At closeZoom, 20 cm are 16 units long.
const leastZoom, closeZoom, mostZoom = 40, 80, 240

func (o *Overlay) zoomSwitch(ui *widget.UI, r *paint.Rect) {
	on := o.Zoom > 0
	if ui.Switch(r.CutTop(22), "Follow me closely", &on) {
		o.Zoom = 0
		if on {
			o.Zoom = closeZoom
		}
	}
	note := "Close enough to read a small correction."
	if !ui.ByTouch {
		note += " The mouse wheel zooms too."
	}
	indented(ui, r, 20, note, tinyText)
	r.CutTop(5)
}

// steerZoom lets the wheel move the camera in from the game's own view, and out to it again.
func (o *Overlay) steerZoom(ui *widget.UI, camera paint.Camera) {
	const notch = 1.25
	if !o.config.Zoomable || ui.Input.Wheel == 0 || !ui.Hovered(camera.Area) {
		return
	}
	zoom := max(o.Zoom, leastZoom) * math.Pow(notch, ui.Input.Wheel)
	if zoom < leastZoom {
		o.Zoom = 0
	} else {
		o.Zoom = min(zoom, mostZoom)
	}
}

// scaleBar shows a round length in a corner of the picture.
func (p pen) scaleBar() {
	const least = 14 // canvas units
	if p.camera.Zoom <= 0 {
		return
	}
	metres := roundUp(least / p.camera.Zoom)
	barWidth := metres * p.camera.Zoom
	text := strings.Replace(core.Length(metres), ".0 ", " ", 1)
	style := paint.Plain(11, paint.Bright)

	corner := p.camera.Area.At(1, 1) // at the right, since games keep their chat at the left
	width := barWidth + style.Width(text) + 20
	box := paint.Rect{X: corner.X - width - 8, Y: corner.Y - 26, W: width, H: 18}
	p.reserved = append(p.reserved, box)
	p.c.Fill(box, 4, paint.Night.Fade(0.8))
	from := box.At(0, 0.5).Add(7, 0)
	p.c.Line(from, from.Add(barWidth, 0), 1, paint.Bright)
	for _, x := range [...]float64{0, barWidth} {
		p.c.Line(from.Add(x, -4), from.Add(x, 4), 1, paint.Bright)
	}
	p.c.Text(text, from.Add(barWidth+6, 0), style)
}
