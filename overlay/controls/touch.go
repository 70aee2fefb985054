package controls

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
)

// TouchControl is how an action is done on a touch screen.
type TouchControl uint8

// The controls. An action that names none is on the aiming stick if its usual keys have the left mouse button, on an aimed
// button if they have the right one, and otherwise on a plain button. [Up], [Left], [Down] and [Right] are the left stick.
const (
	// OnButton is a round button by the right thumb. It is pressed as a finger lands, and held until that lifts.
	OnButton TouchControl = iota + 1
	// OnAimStick is the right stick, which one action can have. It is held while it leans and pressed as the thumb lifts,
	// unless that has come back to the middle. A tap presses it too.
	OnAimStick
	// OnAimedButton is a round button that works as an aiming stick of its own.
	OnAimedButton
	// OnSmallButton is out of the thumbs' way, for what is seldom done.
	OnSmallButton
	// OnChatButton is beside the menu's button, and raises the phone's keyboard.
	OnChatButton
	// NoTouch leaves the action out.
	NoTouch

	onMoveStick
)

// TouchControl returns the action's control, with the default applied.
func (a *Action) TouchControl() TouchControl {
	switch {
	case a.Touch != 0:
		return a.Touch
	case a == Up || a == Left || a == Down || a == Right:
		return onMoveStick
	case a.IsTool(): // the match has buttons and a menu for those
		return NoTouch
	case slices.Contains(a.Keys, Mouse(ebiten.MouseButtonLeft)):
		return OnAimStick
	case slices.Contains(a.Keys, Mouse(ebiten.MouseButtonRight)):
		return OnAimedButton
	}
	return OnButton
}

// TouchName returns the word on the action's control.
func (a *Action) TouchName() string {
	name := []rune(strings.ReplaceAll(a.Name, "_", " "))
	if len(name) > 0 {
		name[0] = unicode.ToUpper(name[0])
	}
	return cmp.Or(a.TouchLabel, string(name))
}

// TouchHint is a line of help on a touch control.
type TouchHint struct{ Control, Does string }

// TouchHints describes the controls that a game's actions get: those that the thumbs rest on, and then the others.
func (k *Keys) TouchHints() (thumbs, others []TouchHint) {
	for _, a := range k.actions {
		control := k.touchControl(a)
		move := TouchHint{"Left thumb", "Drag anywhere to move"}
		switch {
		case control == onMoveStick && !slices.Contains(thumbs, move):
			thumbs = slices.Insert(thumbs, 0, move)
		case control == OnAimStick:
			thumbs = append(thumbs, TouchHint{"Right thumb", "Drag anywhere to aim"}, TouchHint{"Let go", a.Title})
		case control == OnAimedButton:
			thumbs = append(thumbs, TouchHint{a.TouchName(), "Drag from it to aim, and let go"})
		case control == OnButton && a.Title == a.TouchName():
			thumbs = append(thumbs, TouchHint{a.TouchName(), "Tap it"})
		case control == OnButton:
			thumbs = append(thumbs, TouchHint{a.TouchName(), a.Title})
		case control == OnSmallButton:
			others = append(others, TouchHint{a.TouchName(), a.Title})
		}
	}
	return thumbs, others
}

// touchControl is the action's own, unless an earlier action has the aiming stick already.
func (k *Keys) touchControl(a *Action) TouchControl {
	first := slices.IndexFunc(k.actions, func(other *Action) bool { return other.TouchControl() == OnAimStick })
	if a.TouchControl() == OnAimStick && k.actions[first] != a {
		return OnAimedButton
	}
	return a.TouchControl()
}
