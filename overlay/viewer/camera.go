package viewer

import (
	"fmt"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

const followZoom = 1.7

var wholeMap = overlay.Focus{Zoom: 1}

// angle is how a recording is looked at.
type angle struct {
	follow schema.Seat // zero is a free camera
	asSeen bool        // show a server's recording as the followed player saw it
	loose  bool        // the camera has been dragged off the followed player
	overlay.Focus
}

// track has the camera follow a seat, or show the whole map if that is zero.
func (a *angle) track(seat schema.Seat) {
	a.follow = seat
	a.loose = false
	if seat == 0 {
		a.Focus = wholeMap
		a.asSeen = false
	} else if a.Zoom == 1 && a.Span == (physics.Vec{}) {
		a.Zoom = followZoom
	}
}

// followNext goes round the players, with the free camera between the last and the first.
func (p *playback) followNext(by int) {
	seats := []schema.Seat{0}
	for _, who := range p.info.Seats {
		seats = append(seats, who.Seat)
	}
	slices.Sort(seats)
	seats = slices.Compact(seats) // a seat's number may have had several holders
	p.view.track(seats[(slices.Index(seats, p.view.follow)+by+len(seats))%len(seats)])
}

func (p *playback) toggleAsSeen() {
	if p.info.Client { // a client's recording is as its player saw it already
		return
	}
	if p.view.follow == 0 {
		p.followNext(1)
	}
	p.view.asSeen = !p.view.asSeen
}

// cameraDrag is a drag of the picture by the mouse.
type cameraDrag struct {
	grab    paint.Point // where the mouse was on the last frame
	dragged float64     // how far it has gone
}

// steer lets a drag move the camera, the wheel or a pinch zoom it, and a click follow a player.
func (d *cameraDrag) steer(ui *widget.UI, p *playback, in *pane, index int) {
	const slop, mouseReach = 4, 10 // how far the mouse may move in a click, and by how much it may miss
	camera, mouse := in.drawn.Camera, ui.Input.Mouse
	if ui.Hovered(camera.Area) && ui.Input.Wheel != 0 {
		zoom := p.view.ZoomIn(camera.Area, in.drawn.World) * math.Pow(1.2, ui.Input.Wheel)
		p.view.Zoom = min(max(zoom, 1), mostZoom(in.drawn.World))
		p.view.Span = physics.Vec{}
		p.view.Scale = 0
	}
	name, pressed := fmt.Sprint("picture ", index), ui.Input.Pressed
	if ui.ByTouch {
		if shift, swiped := ui.Swipe(name, camera.Area); swiped {
			p.view.drag(camera, mouse.Add(-shift.X, -shift.Y), mouse)
		} else if ui.Clicked(camera.Area) {
			p.followPlayerAt(in, mouse, widget.FingerSize/2)
		}
		return
	}
	if _, held := ui.Drag(name, camera.Area); !held {
		return
	}
	if pressed {
		d.grab = mouse
		d.dragged = 0
		p.followPlayerAt(in, mouse, mouseReach)
	}
	_, moved := d.grab.Toward(mouse)
	d.dragged += moved
	if d.dragged > slop {
		p.view.drag(camera, d.grab, mouse)
	}
	d.grab = mouse
}

// drag moves the camera so that what was drawn at one point is drawn at another.
func (a *angle) drag(camera paint.Camera, from, to paint.Point) {
	if !a.asSeen {
		a.follow = 0
	}
	a.loose = true
	shift := inWorld(camera, from).Sub(inWorld(camera, to))
	a.Centre = physics.Vec(camera.Centre).Add(shift)
}

// mostZoom returns how far the wheel may zoom in. In a large world that is until a few metres fill the view.
func mostZoom(world paint.Rect) float64 {
	const usual, narrowest = 12, 10
	return max(usual, max(world.W, world.H)/narrowest)
}

func inWorld(camera paint.Camera, point paint.Point) physics.Vec {
	x, y := camera.ToWorld(point)
	return physics.Vec{X: x, Y: y}
}

// followPlayerAt follows the player who is drawn nearest to a point of a pane, if one is within a metre or so many
// canvas units of it.
func (p *playback) followPlayerAt(in *pane, point paint.Point, leastReach float64) {
	camera, f := in.drawn.Camera, in.drawn.Frame()
	at := inWorld(camera, point)
	nearest := max(1, leastReach/camera.Zoom)
	for i := range f.Items {
		it := &f.Items[i]
		if p.info.Game.Schema.Kinds[it.Kind].Role != schema.Avatar || in.hidden != nil && in.hidden(f, it.ID) {
			continue
		}
		if distance := at.Dist(physics.Vec(it.At())); distance < nearest {
			nearest = distance
			p.view.track(it.Owner)
		}
	}
}
