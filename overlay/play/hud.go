package play

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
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
	hud := overlay.HUD{Note: m.recorder.note(), Alert: overlay.ConnectionAlert(live.Status, replugHint(env, m.Session))}
	hud.Corners = thumbCorners(env, m.Session)
	if hud.Note == "" {
		hud.Note = m.invitation.hudNote()
	}
	if hud.Alert.Title == "" && live.Status.Spectator {
		hud.Alert = delayAlert(env, live, m.paused())
	}
	return hud
}

// delayAlert tells a spectator why their picture is empty, or has no players in a pause. Otherwise it has no title.
func delayAlert(env *screen.Env, live *core.Frame, paused bool) overlay.Alert {
	const why = "Spectators are held back by %.0f s of play, so that they cannot call out hidden players."
	alert := overlay.Alert{Detail: fmt.Sprintf(why, live.Status.Delay.Seconds()), Colour: paint.Cyan}
	isAvatar := func(it core.Item) bool { return env.Game.Server.Game.Schema.Kinds[it.Kind].Role == schema.Avatar }
	switch {
	case len(live.Items) == 0:
		alert.Title = "The picture is on its way"
	case paused && live.Status.Delay > 0 && !slices.ContainsFunc(live.Items, isAvatar):
		alert.Title = "The players are hidden for now"
	default:
		return overlay.Alert{}
	}
	return alert
}

func replugHint(env *screen.Env, s *screen.Session) string {
	if !s.Link.Unplugged() {
		return ""
	}
	if env.UI.ByTouch {
		return "The menu plugs the network back in."
	}
	return env.Keys.Label(controls.Unplug) + " plugs the network back in."
}

// Focus returns the camera for a picture in an area, around the player's eye: the overlay's close-up, or else the one that
// follows the player on a small screen or in a large world. It is nil if the renderer is to choose. Call it once for each frame.
func (m *Match) Focus(env *screen.Env, area, world paint.Rect, eye physics.Vec) *overlay.Focus {
	const gaugeRoom = 36
	live := m.History.Last()
	if m.Overlay.Open && m.Overlay.Zoom != 0 {
		return &overlay.Focus{Centre: eye, Scale: m.Overlay.Zoom}
	}
	if live.Status.Partner != 0 || !m.camera.follows(env, world) {
		return nil
	}
	focus := m.camera.follow(env, area, eye, live.Took)
	if thumbCorners(env, m.Session) > 0 {
		focus.Beyond = paint.Pt(controls.ThumbsWidth, gaugeRoom)
	} else if hasThumbs(env, m.Session) { // upright, where messages need a row under the gauges
		focus.Beyond = paint.Pt(0, 2*gaugeRoom)
	}
	return focus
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
