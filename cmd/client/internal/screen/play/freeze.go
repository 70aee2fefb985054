package play

import (
	"fmt"

	"github.com/hindsight/hindsight/cmd/client/internal/viewing"
	"github.com/hindsight/hindsight/netcode"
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
func (p *Screen) startInspection() {
	frames := p.overlay.Kept(p.history)
	meta := metaOf(frames.Last())
	made := make(chan madeRecording, 1)
	p.inspection.made = made
	go func() {
		r, err := viewer.FromFrames(meta, viewing.Config(), frames)
		made <- madeRecording{r, err}
	}()
}

// thaw returns to play.
func (p *Screen) thaw() {
	if p.inspection.inspector != nil {
		p.inspection.inspector.Close()
	}
	p.inspection = inspection{}
	p.overlay.Thaw()
	p.reader.IgnorePad()
}

// showInspection runs a frame of the inspector, and reports whether there is one to run.
func (p *Screen) showInspection(env *screen.Env, live netcode.Status) bool {
	if !p.overlay.Frozen() {
		p.inspection = inspection{} // the overlay's own button may have ended the freeze
		return false
	}
	if p.inspection.made == nil {
		p.startInspection()
	}
	select {
	case made := <-p.inspection.made:
		p.openInspector(env, made)
	default:
	}
	inspector := p.inspection.inspector
	if inspector == nil {
		return false
	}
	inspector.Live = p.behindTheFreeze(env, live)
	inspector.Over = live.Phase == netcode.Closed
	if leave := inspector.Update(env); leave {
		p.thaw()
	}
	return true
}

func (p *Screen) openInspector(env *screen.Env, made madeRecording) {
	if made.err != nil {
		env.Toasts.Tell("", fmt.Errorf("cannot freeze: %w", made.err))
		p.thaw()
		return
	}
	shown := p.overlay.Shown(p.history)
	p.inspection.inspector = viewer.Freeze(env, made.recording, viewer.Moment{
		At:     shown.Last().At - shown[0].At,
		Layers: p.overlay.Layers,
		Focus:  p.arena.Focus,
		Solo:   p.session.Venue.Solo(),
	})
}

// behindTheFreeze says how the live connection is.
func (p *Screen) behindTheFreeze(env *screen.Env, live netcode.Status) overlay.Alert {
	switch {
	case live.Phase == netcode.Closed:
		detail := "This freeze stays until you leave it, and then you are told why."
		return overlay.Alert{Title: "Disconnected", Detail: detail, Colour: paint.Red}
	case live.Phase == netcode.Reconnecting:
		detail := fmt.Sprintf("Your seat is kept for %.0f s more. %s", live.GraceLeft.Seconds(), p.replugHint(env))
		return overlay.Alert{Title: "The link is down", Detail: detail, Colour: paint.Amber}
	case live.Stale:
		detail := "Nothing is coming from the server. " + p.replugHint(env)
		return overlay.Alert{Title: "The link is down", Detail: detail, Colour: paint.Amber}
	}
	detail := "The match goes on behind this picture. " + env.Keys.Label(controls.Freeze) + " or Esc returns to it."
	return overlay.Alert{Title: "Frozen", Detail: detail, Colour: paint.Cyan}
}
