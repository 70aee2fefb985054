package play

import (
	"fmt"

	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// HUD returns what the picture should say of the connection, the recording and the hosting.
func (m *Match) HUD(env *screen.Env) overlay.HUD {
	live := m.History.Last()
	hud := overlay.HUD{Note: m.recorder.note(), Alert: overlay.ConnectionAlert(live.Status, m.replugHint(env))}
	if hud.Note == "" && m.address != "" {
		hud.Note = "Hosting at " + m.address
	}
	if hud.Alert.Title == "" && live.Status.Spectator && len(live.Items) == 0 {
		const why = "Spectators are held back by %.0f s, so that they cannot call out hidden players."
		detail := fmt.Sprintf(why, live.Status.Delay.Seconds())
		hud.Alert = overlay.Alert{Title: "The picture is on its way", Detail: detail, Colour: paint.Cyan}
	}
	return hud
}

func (m *Match) replugHint(env *screen.Env) string {
	if !m.Session.Link.Unplugged() {
		return ""
	}
	return env.Keys.Label(controls.Unplug) + " plugs the network back in."
}

// CloseUp returns the camera that the overlay asks for, around the player's eye, or nil if it asks for none.
func (m *Match) CloseUp(area paint.Rect, eye physics.Vec) *overlay.Focus {
	if !m.Overlay.Open || m.Overlay.Zoom == 0 {
		return nil
	}
	return &overlay.Focus{Centre: eye, Span: physics.Vec{X: area.W / m.Overlay.Zoom, Y: 1}}
}

// ShowOverlay runs the overlay over a picture that was drawn through a camera. Under a sheet it is seen but not touched.
func (m *Match) ShowOverlay(ui *widget.UI, camera paint.Camera) {
	if m.Covered() {
		held := ui.Input
		defer func() { ui.Input = held }()
		ui.Input = widget.NoInput()
	}
	m.Overlay.Update(ui, ui.Bounds(), camera, m.History)
}
