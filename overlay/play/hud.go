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
	hud.Corners = m.thumbCorners(env)
	if hud.Note == "" && m.address != "" {
		hud.Note = "Hosting at " + m.address
		if m.onInternet() {
			hud.Note = "Internet: " + m.reachNote()
		}
	}
	if hud.Alert.Title == "" && live.Status.Spectator && len(live.Items) == 0 {
		const why = "Spectators are held back by %.0f s of play, so that they cannot call out hidden players. A pause adds to the wait."
		detail := fmt.Sprintf(why, live.Status.Delay.Seconds())
		hud.Alert = overlay.Alert{Title: "The picture is on its way", Detail: detail, Colour: paint.Cyan}
	}
	return hud
}

func (m *Match) replugHint(env *screen.Env) string {
	if !m.Session.Link.Unplugged() {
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
	follows := m.config.Follow.Always || env.Phone || env.UI.ByTouch || overlay.IsLarge(world)
	if live.Status.Partner != 0 || !follows {
		return nil
	}
	facing := m.facing(env, area)
	if env.Game.Server.Game.YUp {
		facing.Y = -facing.Y
	}
	focus := m.config.Follow.Follow(area, eye, facing, live.Took)
	if m.thumbCorners(env) > 0 {
		focus.Beyond = paint.Pt(controls.ThumbsWidth, gaugeRoom)
	} else if m.hasThumbs(env) { // upright, where messages need a row under the gauges
		focus.Beyond = paint.Pt(0, 2*gaugeRoom)
	}
	return focus
}

// facing returns the way on the screen in which the camera looks ahead: where the player aims, or else where they steer.
// A mouse counts by its place in the picture and not in the world, so that the camera never chases it.
func (m *Match) facing(env *screen.Env, area paint.Rect) physics.Vec {
	const forSteering, forMouse = 0.6, 0.8
	thumb, _ := env.Thumbs.Aim()
	angle, stickAims := env.Pad.Aim()
	switch {
	case thumb != physics.Vec{}:
		return thumb
	case env.ByPad && stickAims && !env.Pad.Guessed():
		return physics.Heading(angle)
	case m.aiming && !env.ByPad && !env.UI.ByTouch:
		off := physics.Vec(env.Input.Mouse).Sub(physics.Vec(area.Centre()))
		share := physics.Vec{X: 2 * off.X / max(area.W, 1), Y: 2 * off.Y / max(area.H, 1)}
		return share.Scale(forMouse / max(share.Len(), 1))
	}
	return env.Direction().Add(env.Pad.Move()).Add(env.Thumbs.Move()).Unit().Scale(forSteering)
}

// thumbCorners returns how much of each bottom corner of the world the thumbs cover.
func (m *Match) thumbCorners(env *screen.Env) float64 {
	if m.hasThumbs(env) && !isUpright(env) {
		return controls.ThumbsWidth
	}
	return 0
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
