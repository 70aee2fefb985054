package inspect

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/recording"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
)

// A chosen shot is drawn from a little before its moment, until a while after.
const shotLead, shotLinger = 100 * time.Millisecond, 750 * time.Millisecond

// view is all that decides what is drawn of a moment.
type view struct {
	angle
	shot   *replay.Shot    // the chosen one, or nil
	layers *overlay.Layers // to draw without the overlay's panels, or nil
	alert  overlay.Alert

	sides  bool
	seats  [2]schema.Seat // whose screens are beside the server's truth; zero leaves a side out
	others []*recording.Recording
}

// picture draws moments of a recording, for the window or for a GIF.
type picture struct {
	lead  *recording.Recording
	info  replay.Info
	main  *pane
	sides [2]*pane
	strip paint.Rect // for messages, as last drawn
}

// pane draws one view of the match.
type pane struct {
	arena   render.Arena
	overlay *overlay.Overlay
	handles map[*recording.Recording]*replay.Recording
}

func newPicture(keys *controls.Keys, lead *recording.Recording, frozen bool) *picture {
	newPane := func() *pane {
		p := &pane{handles: map[*recording.Recording]*replay.Recording{}}
		p.arena.Keys = keys
		p.arena.Recorded = true
		p.arena.Quiet = frozen
		p.overlay = overlay.New(p.arena.OverlayConfig())
		p.overlay.Picking = true
		return p
	}
	return &picture{lead: lead, info: lead.Info(), main: newPane(), sides: [2]*pane{newPane(), newPane()}}
}

// handle returns the pane's own handle on a recording, so that panes do not empty each other's caches.
func (p *pane) handle(r *recording.Recording) *replay.Recording {
	if p.handles[r] == nil {
		p.handles[r] = r.Clone()
	}
	return p.handles[r]
}

// draw returns the leading recording's frames up to the moment, and the panes that show something.
func (p *picture) draw(c *paint.Canvas, area paint.Rect, v *view, at time.Duration) (overlay.History, []*pane) {
	var as schema.Seat
	if v.asSeen && !v.sides {
		as = v.follow
	}
	h := overlay.History(p.main.handle(p.lead).Frames(at, memory, as))
	arena := &p.main.arena
	arena.Show(p.lead.World, h)
	if place, known := arena.LastSeen(v.follow); known && !v.loose {
		v.Centre = place
	}
	if v.sides {
		return h, p.drawSides(c, area, v, at, h)
	}
	arena.Focus = &v.Focus
	arena.Note = p.caption(v, h.Last())
	arena.Alert = p.alert(v, h.Last().Status)
	arena.Screen(c, area)
	p.strip = arena.Strip
	p.main.explain(c, v, at, h)
	return h, []*pane{p.main}
}

// explain draws the layers and the chosen shot over a pane that has been drawn.
func (p *pane) explain(c *paint.Canvas, v *view, at time.Duration, h overlay.History) {
	switch {
	case v.shot != nil && at >= v.shot.At-shotLead && at <= v.shot.At+shotLinger:
		p.overlay.DrawShot(c, p.arena.Camera, h.Last(), &v.shot.Shot)
	case v.layers != nil:
		p.overlay.Layers = *v.layers
		p.overlay.DrawLayers(c, p.arena.Camera, h)
	}
}

// caption says whose picture this is, and how far it can be trusted.
func (p *picture) caption(v *view, f *netcode.Frame) string {
	switch {
	case p.info.Client:
		return "What " + p.name(f, p.info.Seat) + " really saw"
	case v.asSeen && v.follow != 0:
		return "A reconstruction of what " + p.name(f, v.follow) + " saw"
	}
	return "All that the server knew"
}

func (p *picture) alert(v *view, status netcode.Status) overlay.Alert {
	switch {
	case v.alert.Title != "" || p.info.Client || !status.Stale:
		return v.alert
	case status.Seat == 0:
		const detail = "The server had stalled or was down, or this part of the file is damaged."
		return overlay.Alert{Title: "Nothing was recorded here", Detail: detail, Colour: paint.Amber}
	}
	const detail = "This player was away or not in the match, or nothing was recorded here."
	return overlay.Alert{Title: "No picture", Detail: detail, Colour: paint.Amber}
}

// name returns who holds a seat in a frame, or else who first did.
func (p *picture) name(f *netcode.Frame, seat schema.Seat) string {
	if who, seated := f.Player(seat); seated {
		return who.Name
	}
	if i := slices.IndexFunc(p.info.Seats, func(who netcode.Player) bool { return who.Seat == seat }); i >= 0 {
		return p.info.Seats[i].Name
	}
	return "nobody"
}
