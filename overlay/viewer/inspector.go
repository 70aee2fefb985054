package viewer

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer/internal/recording"
	"github.com/hindsight/hindsight/overlay/widget"
)

// memory is how far back the frames on show reach: as far as the overlay's plots.
const memory = 10 * time.Second

// Inspector shows a recording through the game's own renderer. It belongs to the frame loop.
type Inspector struct {
	// Live, in a freeze or a dispute, is what to say of the match that goes on behind it.
	Live overlay.Alert
	// Over says that the player is no longer in that match.
	Over bool

	recording *recording.Recording
	config    *Config
	foreign   error // why the game cannot draw the recording, or nil if it can
	info      replay.Info
	frozen    bool
	dispute   *shownDispute // nil unless it shows one
	shown     *core.Frame
	transport transport
	view      view
	picture   *picture
	list      shotList
	export    *export // nil unless a GIF is being made

	last    time.Time   // of the last frame
	grab    paint.Point // where the mouse was, in a drag of the picture
	dragged float64     // how far that drag has gone
	help    bool
	phone   phoneControls

	highlight        *replay.Mark // the one that was last jumped to
	highlightShownAt time.Duration

	verification verification
	notes        chan notes // nil once the last has been read
	stop         context.CancelFunc
	readers      sync.WaitGroup // of the recordings, which must stay open for them
}

func newInspector(env *screen.Env, opened *Recording, frozen bool) *Inspector {
	r := opened.lead
	v := &Inspector{recording: r, config: opened.config, foreign: opened.foreign, info: r.Info(), frozen: frozen}
	v.shown = &core.Frame{}
	v.last = env.Now
	v.transport = transport{length: v.info.Duration, tick: v.info.Game.Duration(1), speed: normalSpeed, playing: !frozen}
	v.view.Focus = wholeMap
	v.view.others = r.With
	v.picture = v.newPicture(env)
	v.list.chosen = -1
	return v
}

// watch plays a recording from its start, beside those that were opened with it. It will close them.
func watch(env *screen.Env, opened *Recording) *Inspector {
	v := newInspector(env, opened, false)
	r := v.recording
	v.readNotes(env, true)
	v.overlay().Open = env.OpenOverlay
	if r.Start.At > 0 || r.Start.Shot != 0 {
		v.transport.stopAt(min(r.Start.At, v.info.Duration))
		v.openList(!env.OpenOverlay)
	}
	if len(r.With) > 0 {
		v.toggleSides(env)
		v.openList(true)
	}
	for _, each := range append([]*recording.Recording{r}, r.With...) {
		if notice := each.Info().Notice; notice != "" {
			env.Toasts.Tell("", errors.New(strings.TrimSuffix(notice, ".")))
		}
	}
	return v
}

// Moment is where and how a freeze begins.
type Moment struct {
	At     time.Duration
	Layers overlay.Layers
	Focus  *overlay.Focus // nil for the whole map
	// Solo says that there are only bots to spy on, so that the server's recording of the running round may be shown.
	Solo bool
}

// Freeze stops on a moment of a recording of the match that is being played, with the overlay open. The inspector
// will close the recording.
func Freeze(env *screen.Env, r *Recording, m Moment) *Inspector {
	v := newInspector(env, r, true)
	v.readNotes(env, m.Solo)
	v.transport.stopAt(m.At)
	v.overlay().Open = true
	v.overlay().Layers = m.Layers
	v.view.follow = v.info.Seat
	if m.Focus != nil {
		v.view.Focus = *m.Focus
		v.view.Beyond = paint.Point{} // there are no thumbs to keep clear of
	}
	return v
}

func (v *Inspector) overlay() *overlay.Overlay { return v.picture.main.overlay }

// Close closes the recordings, once nothing is reading them any more.
func (v *Inspector) Close() {
	v.export.cancel()
	v.stop()
	v.verification.cancel()
	go func() {
		v.readers.Wait()
		for v.notes != nil {
			v.takeNotes(nil)
		}
		v.recording.Close()
	}()
}

// Update handles a frame's input and fills the canvas. It reports whether the player wants to leave.
func (v *Inspector) Update(env *screen.Env) (leave bool) {
	ui := &env.UI
	env.Dense = !env.Phone
	v.takeNotes(env.Toasts)
	v.takeVerification(env)
	env.SteerMenus()
	leave = v.readKeys(env)
	held := ui.Input
	covered := v.help || v.export != nil
	if covered {
		ui.Input = widget.NoInput()
	} else {
		v.transport.advance(env.Now.Sub(v.last))
	}
	v.last = env.Now

	if env.Phone {
		leave = v.showOnPhone(env) || leave
	} else {
		leave = v.showOnDesktop(env) || leave
	}

	if covered {
		ui.Input = held
	}
	if v.export != nil && v.export.update(ui) {
		v.export = nil
	} else if v.help && covered {
		v.showHelp(env)
	}
	return leave
}

// showOnDesktop lays the viewer out in a window, and reports whether the player wants to leave.
func (v *Inspector) showOnDesktop(env *screen.Env) (leave bool) {
	ui, area := &env.UI, env.UI.Bounds()
	bar := area.CutBottom(v.barHeight(area.W))
	var side paint.Rect
	if v.list.open {
		side = area.CutRight(listWidth)
	}
	v.showPicture(env, area)
	if v.list.open {
		v.showList(ui, side)
	}
	return v.showBar(env, bar)
}

// showPicture draws the moment on show, with the overlay, and lets the mouse steer its camera.
func (v *Inspector) showPicture(env *screen.Env, area paint.Rect) {
	ui, o := &env.UI, v.overlay()
	v.view.shot = v.list.shot()
	v.view.alert = v.Live
	v.view.layers = nil
	if v.dispute != nil {
		v.followDispute()
		v.drawDisputeHeading(&ui.Canvas, &area)
	}
	room := area
	if !v.view.sides {
		room = o.PlayArea(area)
	} else if o.Open { // the panels are about one client, so side by side there are only the layers
		v.view.layers = &o.Layers
	}
	h, panes := v.picture.draw(&ui.Canvas, room, &v.view, v.transport.at)
	v.shown = h.Last()
	env.Strip = v.picture.strip
	if !v.view.sides {
		o.Update(ui, area, v.picture.main.drawn.Camera, h)
	}
	if o.Frozen() { // by a click on a plot's spike, which in a recording is only a seek
		v.transport.stopAt(o.Shown(h).Last().At)
		o.Thaw()
	}
	for i, p := range panes {
		v.steerCamera(ui, p, i)
	}
	asked := env.Held(controls.Scores) || env.Pad.Held(controls.PadBack) || v.phone.scores
	inspecting := v.frozen || v.list.open || v.view.sides
	hud := &overlay.HUD{Recorded: true, Scores: asked, Results: !inspecting}
	v.picture.main.renderer.DrawScores(&overlay.Picture{Canvas: &ui.Canvas, Area: room, History: h, Model: v.recording.Model, HUD: hud})
}
