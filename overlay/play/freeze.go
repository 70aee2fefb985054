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

// inspection shows the overlay's freeze in the inspector, while the match goes on behind it. The recording that the
// inspector plays takes a few frames to make, and until then the frozen picture stands alone.
type inspection struct {
	made      chan madeRecording // nil outside a freeze
	inspector *viewer.Inspector  // nil until the recording is made
}

type madeRecording struct {
	recording *viewer.Recording
	err       error
}

// startInspection makes a recording of the frozen frames, in the background.
func (m *Match) startInspection() {
	frames := m.Overlay.Kept(m.History)
	meta := m.recorder.meta(frames.Last())
	made := make(chan madeRecording, 1)
	m.inspection.made = made
	go func() {
		r, err := viewer.FromFrames(meta, m.config.Viewer, frames)
		made <- madeRecording{r, err}
	}()
}

// thaw returns to play.
func (m *Match) thaw() {
	if m.inspection.inspector != nil {
		m.inspection.inspector.Close()
	}
	m.inspection = inspection{}
	m.Overlay.Thaw()
}

// ShowFreeze runs a frame of the inspector of a freeze or a dispute, and reports whether there is one, which then has the
// whole window. focus is the camera of the live picture, which the inspector starts with.
func (m *Match) ShowFreeze(env *screen.Env, focus *overlay.Focus) bool {
	if m.watchingDispute() {
		m.showDispute(env)
		return true
	}
	live := m.History.Last().Status
	if !m.Overlay.Frozen() {
		m.inspection = inspection{} // the overlay's own button may have ended the freeze
		return false
	}
	if m.inspection.made == nil {
		m.startInspection()
	}
	select {
	case made := <-m.inspection.made:
		m.openInspector(env, made, focus)
	default:
	}
	inspector := m.inspection.inspector
	if inspector == nil {
		return false
	}
	inspector.Live = m.behindTheFreeze(env, live)
	inspector.Over = live.Phase == core.Closed
	if leave := inspector.Update(env); leave {
		m.thaw()
	}
	return true
}

func (m *Match) openInspector(env *screen.Env, made madeRecording, focus *overlay.Focus) {
	if made.err != nil {
		env.Toasts.Tell("", fmt.Errorf("cannot freeze: %w", made.err))
		m.thaw()
		return
	}
	shown := m.Overlay.Shown(m.History)
	m.inspection.inspector = viewer.Freeze(env, made.recording, viewer.Moment{
		At:     shown.Last().At - shown[0].At,
		Layers: m.Overlay.Layers,
		Focus:  focus,
		Solo:   m.Session.Venue.Solo(),
	})
}

// behindTheFreeze says how the live connection is.
func (m *Match) behindTheFreeze(env *screen.Env, live core.Status) overlay.Alert {
	switch {
	case live.Phase == core.Closed:
		detail := "This freeze stays until you leave it, and then you are told why."
		return overlay.Alert{Title: "Disconnected", Detail: detail, Colour: paint.Red}
	case live.Phase == core.Reconnecting:
		detail := fmt.Sprintf("Your seat is kept for %.0f s more. %s", live.GraceLeft.Seconds(), m.replugHint(env))
		return overlay.Alert{Title: "The link is down", Detail: detail, Colour: paint.Amber}
	case live.Stale:
		detail := "Nothing is coming from the server. " + m.replugHint(env)
		return overlay.Alert{Title: "The link is down", Detail: detail, Colour: paint.Amber}
	}
	detail := "The match goes on behind this picture."
	if m.paused() {
		detail = "The match is paused."
	}
	if !env.UI.ByTouch {
		detail += " " + env.Keys.Label(controls.Freeze) + " or Esc returns to it."
	}
	return overlay.Alert{Title: "Frozen", Detail: detail, Colour: paint.Cyan}
}
