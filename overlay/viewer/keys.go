package viewer

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/screen"
)

const sidesKey = ebiten.KeyS

// readKeys reports whether the player wants to leave.
func (v *Inspector) readKeys(env *screen.Env) (leave bool) {
	p := v.playback
	ui, pad := &env.UI, &env.Pad
	escaped := env.Escaped()
	switch {
	case v.export != nil:
		if escaped {
			v.export.cancel()
		}
		return false
	case v.help:
		v.help = !escaped && !env.Pressed(controls.Help)
		return false
	case escaped:
		return true
	}
	direction := 1
	if ui.Input.Shift {
		direction = -1
	}
	p.transport.readKeys(ui)
	on(env.Pressed(controls.Help), func() { v.help = true })
	on(env.Pressed(controls.Overlay), p.toggleOverlay)
	on(ui.Key(ebiten.KeyF) || pad.Pressed(controls.PadX), func() { p.followNext(direction) })
	on(ui.Key(ebiten.KeyV) || pad.Pressed(controls.PadY), p.toggleAsSeen)
	on(ui.Key(ebiten.KeyI), func() { p.openList(!p.list.open) })
	on(ui.Key(ebiten.KeyN) || pad.Pressed(controls.PadRB), func() { p.chooseNext(1) })
	on(ui.Key(ebiten.KeyB) || pad.Pressed(controls.PadLB), func() { p.chooseNext(-1) })
	on(ui.Key(ebiten.KeyX), func() { p.jumpToHighlight(env, direction) })
	on(ui.Key(ebiten.KeyC), func() { p.jumpToCorrection(env, direction) })
	on(ui.Key(verifyKey) && p.dispute == nil, func() { v.verifier.verify(env, p) })
	on(ui.Key(sidesKey), func() { p.toggleSides(env) })
	on(env.Pressed(controls.Clip), func() { p.saveClip(env) })
	on(ui.Key(ebiten.KeyZ), func() { p.view.Focus = wholeMap })
	on(ui.Key(ebiten.KeyG), func() { v.export = startExport(env, p) })
	return false
}

func (v *Inspector) showHelp(env *screen.Env) {
	const note = "Drag the picture to move the camera, turn the wheel to zoom, and click a player to follow them."
	title, escape := "Watching a replay", "Back to the list"
	if v.playback.frozen {
		title, escape = "In a freeze", "Back to play"
	}
	if v.playback.dispute != nil {
		title, escape = "Watching a dispute", "Back to play"
	}
	ui := &env.UI
	form.KeySheet(&ui.Canvas, ui.Bounds(), title, v.keyLines(&env.Keys, escape), note)
	v.help = !ui.Clicked(ui.Bounds())
}

// keyLines returns the two columns of the help. escape is what Esc does.
func (v *Inspector) keyLines(keys *controls.Keys, escape string) [2][]form.KeyLine {
	l := controls.Label
	lines := [2][]form.KeyLine{{
		{Keys: "Space or " + l(ebiten.KeyK), Does: "Play or pause"},
		{Keys: "← →", Does: "5 s back or on"},
		{Keys: l(ebiten.KeyJ) + " " + l(ebiten.KeyL), Does: "10 s back or on"},
		{Keys: l(ebiten.KeyComma) + "  " + l(ebiten.KeyPeriod), Does: "One tick back or on"},
		{Keys: "↓ ↑", Does: "Slower or faster"},
		{Keys: l(ebiten.KeyR), Does: "Play backwards"},
		{Keys: "Home, End, 0 to 9", Does: "Jump"},
		{Keys: l(ebiten.KeyX), Does: "Next " + v.playback.config.HighlightName + "; Shift goes back"},
		{Keys: l(ebiten.KeyC), Does: "Next correction, likewise"},
		{Keys: keys.Labels(controls.Scores), Does: "Scores"},
		{Keys: "Esc", Does: escape},
	}, {
		{Keys: l(ebiten.KeyF), Does: "Follow the next player"},
		{Keys: l(ebiten.KeyV), Does: "See it as they saw it"},
		{Keys: l(sidesKey), Does: "Both sides at once"},
		{Keys: l(ebiten.KeyZ), Does: "The whole map"},
		{Keys: l(ebiten.KeyI), Does: "Shot inspector"},
		{Keys: l(ebiten.KeyB) + " " + l(ebiten.KeyN), Does: "The shot before, or the next"},
		{Keys: l(ebiten.KeyBracketLeft) + " " + l(ebiten.KeyBracketRight), Does: "Mark a clip's start or end"},
		{Keys: keys.Labels(controls.Clip), Does: "Save the clip"},
		{Keys: l(ebiten.KeyG), Does: "Export the clip as a GIF"},
		{Keys: keys.Labels(controls.Overlay), Does: "Netcode overlay"},
	}}
	if v.playback.dispute == nil { // a dispute has no steps
		lines[1] = append(lines[1], form.KeyLine{Keys: l(verifyKey), Does: "Compare with today's step"})
	}
	return lines
}

// on is for a list of keys. Unlike the cases of a switch, all that come in one slow frame are heard.
func on(pressed bool, do func()) {
	if pressed {
		do()
	}
}
