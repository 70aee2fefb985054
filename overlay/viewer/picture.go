package viewer

import (
	"slices"
	"sort"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer/internal/recording"
	"github.com/hindsight/hindsight/physics"
)

// A chosen shot is drawn from a little before its moment, until a while after.
const shotLead, shotLinger = 100 * time.Millisecond, 750 * time.Millisecond

// view is all that decides what is drawn of a moment.
type view struct {
	angle
	shot       *replay.Shot    // the chosen one, or nil
	layers     *overlay.Layers // to draw without the overlay's panels, or nil
	alert      overlay.Alert
	difference *difference // to draw on its tick, once the player has asked for it

	sides  bool
	seats  [2]schema.Seat // whose screens are beside the server's truth; zero leaves a side out
	others []*recording.Recording
	layout physics.Vec // the span that the panes are arranged for, if it is not the camera's

	disputed bool
	accounts []*recording.Recording // the screens that players sent for the dispute
}

// picture draws moments of a recording, for the window or for a GIF.
type picture struct {
	lead    *recording.Recording
	info    replay.Info
	foreign error // why the game cannot draw the recording, or nil if it can
	config  *Config
	frozen  bool // it is of a freeze, in which the game's own messages are left out
	main    *pane
	sides   [2]*pane
	strip   paint.Rect // for messages, as last drawn
}

// pane draws one view of the match.
type pane struct {
	renderer overlay.Renderer
	drawn    overlay.Picture                   // the last
	hidden   func(*core.Frame, schema.ID) bool // may be nil
	overlay  *overlay.Overlay
	handles  map[*recording.Recording]*replay.Recording
	scouts   map[*recording.Recording]*replay.Recording // handles that read ahead of the picture
}

func newPicture(env *screen.Env, opened *Recording, frozen bool) *picture {
	p := &picture{lead: opened.lead, info: opened.lead.Info(), config: opened.config, foreign: opened.foreign, frozen: frozen}
	p.main = p.newPane(env)
	p.sides = [2]*pane{p.newPane(env), p.newPane(env)}
	return p
}

func (p *picture) newPane(env *screen.Env) *pane {
	made := &pane{handles: map[*recording.Recording]*replay.Recording{}, scouts: map[*recording.Recording]*replay.Recording{}}
	if p.foreign == nil {
		made.renderer = env.Game.NewRenderer(&env.Keys)
	} else {
		made.renderer = overlay.Look{}.NewRenderer(p.info.Game, &env.Keys)
	}
	config := made.renderer.OverlayConfig()
	config.Seats = func(f *core.Frame) []core.SeatRecord { return made.handle(p.lead).SeatsAt(f.At) }
	made.hidden = config.Hidden
	made.overlay = overlay.New(config)
	made.overlay.Picking = true
	made.overlay.ByName = true
	return made
}

// draw has the renderer draw a picture, and keeps what it says of it.
func (p *pane) draw(picture overlay.Picture) {
	p.drawn = picture
	p.renderer.Draw(&p.drawn)
}

// handle returns the pane's own handle on a recording, so that panes do not empty each other's caches.
func (p *pane) handle(r *recording.Recording) *replay.Recording {
	if p.handles[r] == nil {
		p.handles[r] = r.Clone()
	}
	return p.handles[r]
}

// frames returns a recording's frames up to a moment, as a seat saw them unless that is zero. It tells the pane's overlay
// what follows them, so that a correction is shown at its full size from the start.
func (p *pane) frames(r *recording.Recording, at time.Duration, as schema.Seat) overlay.History {
	const ahead = 1500 * time.Millisecond
	h := overlay.History(p.handle(r).Frames(at, memory, as))
	p.overlay.Later = nil
	if !r.Info().Client {
		return h
	}
	if p.scouts[r] == nil {
		p.scouts[r] = r.Clone()
	}
	later := p.scouts[r].Frames(at+ahead, ahead, 0)
	first := sort.Search(len(later), func(i int) bool { return later[i].At > h.Last().At })
	p.overlay.Later = later[first:]
	return h
}

// reader returns the seat that sentences call "you". That is nobody, except in a freeze of the player's own screen.
func (p *picture) reader(v *view) schema.Seat {
	if p.frozen && !v.sides {
		return p.info.Seat
	}
	return 0
}

// narrator has the words for a shot.
func (p *picture) narrator(v *view, shot *replay.Shot) core.Narrator {
	n := shot.Narrator(p.info.Game, p.reader(v))
	n.Name = func(seat schema.Seat) string { return paint.Isolate(shot.Name(seat)) }
	return n
}

// draw returns the leading recording's frames up to the moment, and the panes that show something.
func (p *picture) draw(c *paint.Canvas, area paint.Rect, v *view, at time.Duration) (overlay.History, []*pane) {
	var as schema.Seat
	if v.asSeen && !v.sides {
		as = v.follow
	}
	h := p.main.frames(p.lead, at, as)
	p.main.overlay.ByName = p.reader(v) == 0
	if place, known := p.lastSeen(h, v.follow); known && !v.loose {
		v.Centre = physics.Vec(place)
	}
	if p.foreign != nil {
		p.drawForeignNote(c, &area)
	}
	if v.sides {
		return h, p.drawSides(c, area, v, at, h)
	}
	hud := &overlay.HUD{Note: p.caption(v, h.Last()), Alert: p.alert(v, h.Last().Status), Recorded: true, Quiet: p.frozen}
	p.main.draw(overlay.Picture{Canvas: c, Area: area, History: h, Model: p.lead.Model, Focus: &v.Focus, HUD: hud})
	p.strip = p.main.drawn.Strip
	if d := v.difference; d != nil && (at-d.At).Abs() < p.info.Game.Duration(0.5) {
		p.main.overlay.DrawCallouts(c, p.main.drawn.Camera, h.Last(), d.places...)
		d.drawCard(c, p.main.drawn.Camera.Area, p.name(h.Last(), d.Owner))
		if hud.Alert.Title == "" {
			d.drawHeadline(c, p.strip)
		}
	} else {
		p.main.explain(c, v, at, h, overlay.AllSides)
	}
	return h, []*pane{p.main}
}

// lastSeen returns where a player is in the last frame of a history or, if they are not in it, where they last were.
func (p *picture) lastSeen(h overlay.History, seat schema.Seat) (place core.Point, known bool) {
	if seat == 0 {
		return place, false
	}
	for _, f := range slices.Backward(h) {
		if avatar := f.Avatar(p.info.Game.Schema, seat); avatar != nil {
			return avatar.At(), true
		}
		for i := range f.Events {
			about, marked := p.config.highlight(&f.Events[i])
			if marked && about.Subject == seat && about.At != (core.Point{}) {
				return about.At, true
			}
		}
	}
	return place, false
}

// world returns all that there is to see. Only the renderer knows that, and says it when it draws.
func (p *picture) world(h overlay.History) paint.Rect {
	if p.main.drawn.Canvas == nil {
		var scratch paint.Canvas
		scratch.Reset(gifWidth, gifHeight, 1)
		p.main.draw(overlay.Picture{Canvas: &scratch, Area: scratch.Bounds(), History: h, Model: p.lead.Model})
	}
	return p.main.drawn.World
}

// explain draws the layers and the chosen shot over a pane that has been drawn.
func (p *pane) explain(c *paint.Canvas, v *view, at time.Duration, h overlay.History, side overlay.Side) {
	switch {
	case v.shot != nil && at >= v.shot.At-shotLead && at <= v.shot.At+shotLinger:
		p.overlay.DrawShot(c, p.drawn.Camera, h.Last(), &v.shot.Shot, side)
	case v.layers != nil:
		p.overlay.Layers = *v.layers
		p.overlay.DrawLayers(c, p.drawn.Camera, h)
	}
}

// caption says whose picture this is, and how far it can be trusted.
func (p *picture) caption(v *view, f *core.Frame) string {
	switch {
	case p.info.Client:
		return "What " + p.name(f, p.info.Seat) + " really saw"
	case v.asSeen && v.follow != 0:
		return "A reconstruction of what " + p.name(f, v.follow) + " saw"
	}
	return "All that the server knew"
}

func (p *picture) alert(v *view, status core.Status) overlay.Alert {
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
func (p *picture) name(f *core.Frame, seat schema.Seat) string {
	if who, seated := f.Player(seat); seated {
		return paint.Isolate(who.Name)
	}
	if i := slices.IndexFunc(p.info.Seats, func(who core.Player) bool { return who.Seat == seat }); i >= 0 {
		return paint.Isolate(p.info.Seats[i].Name)
	}
	return "nobody"
}
