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

const (
	followZoom = 1.7
)

var wholeMap = overlay.Focus{Zoom: 1}

// angle is how a recording is looked at.
type angle struct {
	follow schema.Seat // zero is a free camera
	asSeen bool        // show a server's recording as the followed player saw it
	loose  bool        // the camera has been dragged off the followed player
	overlay.Focus
}

func (v *Inspector) follow(seat schema.Seat) {
	v.view.follow = seat
	v.view.loose = false
	if seat == 0 {
		v.view.Focus = wholeMap
		v.view.asSeen = false
	} else if v.view.Zoom == 1 && v.view.Span == (physics.Vec{}) {
		v.view.Zoom = followZoom
	}
}

// followNext goes round the players, with the free camera between the last and the first.
func (v *Inspector) followNext(by int) {
	seats := []schema.Seat{0}
	for _, p := range v.info.Seats {
		seats = append(seats, p.Seat)
	}
	slices.Sort(seats)
	seats = slices.Compact(seats) // a seat's number may have had several holders
	v.follow(seats[(slices.Index(seats, v.view.follow)+by+len(seats))%len(seats)])
}

func (v *Inspector) toggleAsSeen() {
	if v.info.Client { // a client's recording is as its player saw it already
		return
	}
	if v.view.follow == 0 {
		v.followNext(1)
	}
	v.view.asSeen = !v.view.asSeen
}

// steerCamera lets a drag move the camera, the wheel or a pinch zoom it, and a click follow a player.
func (v *Inspector) steerCamera(ui *widget.UI, p *pane, index int) {
	const slop, mouseReach = 4, 10 // how far the mouse may move in a click, and by how much it may miss
	camera, mouse := p.drawn.Camera, ui.Input.Mouse
	if ui.Hovered(camera.Area) && ui.Input.Wheel != 0 {
		zoom := v.view.ZoomIn(camera.Area, p.drawn.World) * math.Pow(1.2, ui.Input.Wheel)
		v.view.Zoom = min(max(zoom, 1), mostZoom(p.drawn.World))
		v.view.Span = physics.Vec{}
		v.view.Scale = 0
	}
	name, pressed := fmt.Sprint("picture ", index), ui.Input.Pressed
	if ui.ByTouch {
		if shift, swiped := ui.Swipe(name, camera.Area); swiped {
			v.dragCamera(camera, mouse.Add(-shift.X, -shift.Y), mouse)
		} else if ui.Clicked(camera.Area) {
			v.followPlayerAt(p, mouse, widget.FingerSize/2)
		}
		return
	}
	if _, held := ui.Drag(name, camera.Area); !held {
		return
	}
	if pressed {
		v.grab = mouse
		v.dragged = 0
		v.followPlayerAt(p, mouse, mouseReach)
	}
	_, moved := v.grab.Toward(mouse)
	v.dragged += moved
	if v.dragged > slop {
		v.dragCamera(camera, v.grab, mouse)
	}
	v.grab = mouse
}

// dragCamera moves the camera so that what was drawn at one point is drawn at another.
func (v *Inspector) dragCamera(camera paint.Camera, from, to paint.Point) {
	if !v.view.asSeen {
		v.view.follow = 0
	}
	v.view.loose = true
	shift := inWorld(camera, from).Sub(inWorld(camera, to))
	v.view.Centre = physics.Vec(camera.Centre).Add(shift)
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
func (v *Inspector) followPlayerAt(p *pane, point paint.Point, leastReach float64) {
	camera, f := p.drawn.Camera, p.drawn.Frame()
	at := inWorld(camera, point)
	nearest := max(1, leastReach/camera.Zoom)
	for i := range f.Items {
		it := &f.Items[i]
		if v.info.Game.Schema.Kinds[it.Kind].Role != schema.Avatar || p.hidden != nil && p.hidden(f, it.ID) {
			continue
		}
		if distance := at.Dist(physics.Vec(it.At())); distance < nearest {
			nearest = distance
			v.follow(it.Owner)
		}
	}
}
