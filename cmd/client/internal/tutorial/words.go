package tutorial

import (
	"fmt"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/screen"
)

// words returns a step's title, and what to do in it with the device that the player is using and the keys that they have.
func (s step) words(env *screen.Env) (title, text string) {
	keys := &env.Keys
	by := func(keyboard, pad, touch string) string {
		switch {
		case env.UI.ByTouch:
			return touch
		case env.ByPad:
			return pad
		}
		return keyboard
	}
	switch s {
	case moving:
		how := by("Hold "+keys.MoveLabels(), "Push the left stick", "Drag your left thumb")
		return "Fly to the green circle", "You are the ship in the white ring. " + how + " to thrust."
	case firing:
		how := by(
			"Aim with the mouse, and fire with "+keyOf(keys, input.Fire)+".",
			"Aim with the right stick, and fire with "+input.Fire.PadLabels()+".",
			"Drag your right thumb to aim, and let go to fire.")
		return "Shoot the dummy", how + " Three hits kill."
	case dashing:
		how := by("Press "+keyOf(keys, input.Dash), "Press "+input.Dash.PadLabels(), "Tap "+input.Dash.TouchName())
		return "Dash", how + " as you fly, for a burst of speed. It dodges shots, and shoves whatever you hit."
	case lagging:
		const feel = "Your link now takes %d ms and loses packets. Fight the dummy: hits count late, and its shoves make you jump."
		return "Now feel a bad connection", fmt.Sprintf(feel, badLink.RTT.Milliseconds())
	case asking:
		const inMenu = "choose Netcode and clips, and show the overlay."
		keyboard := "Press " + keys.Label(controls.Overlay) + " to see why. That works in any match."
		if !keys.Has(controls.Overlay) {
			keyboard = "Press Esc, " + inMenu
		}
		return "Why did that happen?", by(keyboard, "Press Start, "+inMenu, "Tap Overlay to see why. That works in any match.")
	default:
		return "This is why", "Your screen guesses ahead of the server. Keep flying: an arrow marks each guess that was wrong, " +
			"and the line below the arena says what ails the link."
	}
}

// keyOf names an action's first key, or says where to give it one.
func keyOf(keys *controls.Keys, a *controls.Action) string {
	if !keys.Has(a) {
		return "a key that you choose under Esc, Settings, Keys"
	}
	return keys.Label(a)
}
