package play

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// freeze shows the overlay's freeze in the inspector, while the match goes on behind it. The recording that the
// inspector plays takes a few frames to make, and until then the frozen picture stands alone.
type freeze struct {
	overlay *overlay.Overlay
	session *screen.Session
	viewer  viewer.Config

	made      chan madeRecording // nil outside a freeze
	inspector *viewer.Inspector  // nil until the recording is made
}

type madeRecording struct {
	recording *viewer.Recording
	err       error
}

// makeRecording makes a recording of the frozen frames, in the background.
func (f *freeze) makeRecording(env *screen.Env, history overlay.History) {
	frames := f.overlay.Kept(history)
	meta := metaOf(&env.Game, frames.Last())
	made := make(chan madeRecording, 1)
	f.made = made
	go func() {
		r, err := viewer.FromFrames(meta, f.viewer, frames)
		made <- madeRecording{r, err}
	}()
}

// toggle freezes the picture, or returns to play.
func (f *freeze) toggle(history overlay.History) {
	if f.overlay.Frozen() {
		f.thaw()
	} else {
		f.overlay.Freeze(history)
	}
}

// thaw returns to play.
func (f *freeze) thaw() {
	f.closeInspector()
	f.overlay.Thaw()
}

func (f *freeze) closeInspector() {
	if f.inspector != nil {
		f.inspector.Close()
	}
	f.inspector = nil
	f.made = nil
}

// show runs a frame of the inspector, and reports whether there is one. paused says that the rules have stopped the match.
func (f *freeze) show(env *screen.Env, history overlay.History, focus *overlay.Focus, paused bool) bool {
	if !f.overlay.Frozen() {
		f.closeInspector() // the overlay's own button may have ended the freeze
		return false
	}
	if f.made == nil {
		f.makeRecording(env, history)
	}
	select {
	case made := <-f.made:
		f.openInspector(env, made, history, focus)
	default:
	}
	if f.inspector == nil {
		return false
	}
	live := history.Last().Status
	f.inspector.Live = f.alert(env, live, paused)
	f.inspector.Over = live.Phase == core.Closed
	if leave := f.inspector.Update(env); leave {
		f.thaw()
	}
	return true
}

func (f *freeze) openInspector(env *screen.Env, made madeRecording, history overlay.History, focus *overlay.Focus) {
	if made.err != nil {
		env.Toasts.Tell("", fmt.Errorf("cannot freeze: %w", made.err))
		f.thaw()
		return
	}
	shown := f.overlay.Shown(history)
	f.inspector = viewer.Freeze(env, made.recording, viewer.Moment{
		At:     shown.Last().At - shown[0].At,
		Layers: f.overlay.Layers,
		Focus:  focus,
		Solo:   f.session.Venue.Solo(),
	})
}

// alert says how the live connection is.
func (f *freeze) alert(env *screen.Env, live core.Status, paused bool) overlay.Alert {
	switch {
	case live.Phase == core.Closed:
		detail := "This freeze stays until you leave it, and then you are told why."
		return overlay.Alert{Title: "Disconnected", Detail: detail, Colour: paint.Red}
	case live.Phase == core.Reconnecting:
		detail := fmt.Sprintf("Your seat is kept for %.0f s more. %s", live.GraceLeft.Seconds(), replugHint(env, f.session))
		return overlay.Alert{Title: "The link is down", Detail: detail, Colour: paint.Amber}
	case live.Stale:
		detail := "Nothing is coming from the server. " + replugHint(env, f.session)
		return overlay.Alert{Title: "The link is down", Detail: detail, Colour: paint.Amber}
	}
	detail := "The match goes on behind this picture."
	if paused {
		detail = "The match is paused."
	}
	if !env.UI.ByTouch {
		detail += " " + env.Keys.Label(controls.Freeze) + " or Esc returns to it."
	}
	return overlay.Alert{Title: "Frozen", Detail: detail, Colour: paint.Cyan}
}
