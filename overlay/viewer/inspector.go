package viewer

import (
	"errors"
	"strings"
	"time"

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

	playback *playback
	notes    noteReader
	verifier verifier
	export   *export // nil unless a GIF is being made
	drag     cameraDrag
	phone    phoneControls
	help     bool
	last     time.Time // of the last frame
}

// newInspector starts to read a recording's notes. search says to look for other recordings of its round too.
func newInspector(env *screen.Env, opened *Recording, frozen, search bool) *Inspector {
	v := &Inspector{playback: newPlayback(env, opened, frozen), last: env.Now}
	v.notes.start(env, v.playback, search)
	return v
}

// watch plays a recording from its start, beside those that were opened with it. It will close them.
func watch(env *screen.Env, opened *Recording) *Inspector {
	v := newInspector(env, opened, false, true)
	p := v.playback
	r := p.recording
	p.overlay().Open = env.OpenOverlay
	if r.Start.At > 0 || r.Start.Shot != 0 {
		p.transport.stopAt(min(r.Start.At, p.info.Duration))
		p.openList(!env.OpenOverlay)
	}
	if len(r.With) > 0 {
		p.toggleSides(env)
		p.openList(true)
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
	v := newInspector(env, r, true, m.Solo)
	p := v.playback
	p.transport.stopAt(m.At)
	p.overlay().Open = true
	p.overlay().Layers = m.Layers
	p.view.follow = p.info.Seat
	if m.Focus != nil {
		p.view.Focus = *m.Focus
		p.view.Beyond = paint.Point{} // there are no thumbs to keep clear of
	}
	return v
}

// Close closes the recordings, once nothing is reading them any more.
func (v *Inspector) Close() {
	v.export.cancel()
	v.notes.stop()
	v.verifier.cancel()
	go func() {
		v.playback.readers.Wait()
		v.notes.discard()
		v.playback.recording.Close()
	}()
}

// Update handles a frame's input and fills the canvas. It reports whether the player wants to leave.
func (v *Inspector) Update(env *screen.Env) (leave bool) {
	ui := &env.UI
	env.Dense = !env.Phone
	v.notes.take(env.Toasts, v.playback)
	v.verifier.takeResult(env, v.playback)
	env.SteerMenus()
	leave = v.readKeys(env)
	held := ui.Input
	covered := v.help || v.export != nil
	if covered {
		ui.Input = widget.NoInput()
	} else {
		v.playback.transport.advance(env.Now.Sub(v.last))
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
	bar := area.CutBottom(barHeight(v.playback, area.W))
	var side paint.Rect
	if v.playback.list.open {
		side = area.CutRight(listWidth)
	}
	v.showPicture(env, area)
	if v.playback.list.open {
		shotPanel{ui, v.playback}.show(side)
	}
	return v.showBar(env, bar)
}

// showPicture draws the moment on show, with the overlay, and lets the mouse steer its camera.
func (v *Inspector) showPicture(env *screen.Env, area paint.Rect) {
	p := v.playback
	ui, o := &env.UI, p.overlay()
	p.view.shot = p.list.shot()
	p.view.alert = v.Live
	p.view.layers = nil
	if p.dispute != nil {
		p.followDispute()
		p.dispute.drawHeading(&ui.Canvas, &area, v.Live)
	}
	room := area
	if !p.view.sides {
		room = o.PlayArea(area)
	} else if o.Open { // the panels are about one client, so side by side there are only the layers
		p.view.layers = &o.Layers
	}
	h, panes := p.picture.draw(&ui.Canvas, room, &p.view, p.transport.at)
	p.shown = h.Last()
	env.Strip = p.picture.strip
	if !p.view.sides {
		o.Update(ui, area, p.picture.main.drawn.Camera, h)
	}
	if o.Frozen() { // by a click on a plot's spike, which in a recording is only a seek
		p.transport.stopAt(o.Shown(h).Last().At)
		o.Thaw()
	}
	for i, pane := range panes {
		v.drag.steer(ui, p, pane, i)
	}
	asked := env.Held(controls.Scores) || env.Pad.Held(controls.PadBack) || v.phone.scores
	inspecting := p.frozen || p.list.open || p.view.sides
	hud := &overlay.HUD{Recorded: true, Scores: asked, Results: !inspecting}
	p.picture.main.renderer.DrawScores(&overlay.Picture{Canvas: &ui.Canvas, Area: room, History: h, Model: p.recording.Model, HUD: hud})
}
