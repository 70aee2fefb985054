package controls

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/widget"
)

// Button is an ebiten.Key, or below zero a mouse button.
type Button int

var mouseButtons = [ebiten.MouseButtonMax + 1]struct{ name, label string }{
	ebiten.MouseButtonLeft:   {"MouseLeft", "Left click"},
	ebiten.MouseButtonRight:  {"MouseRight", "Right click"},
	ebiten.MouseButtonMiddle: {"MouseMiddle", "Middle click"},
	ebiten.MouseButton3:      {"Mouse4", "Mouse 4"},
	ebiten.MouseButton4:      {"Mouse5", "Mouse 5"},
}

// Mouse returns the Button for a mouse button.
func Mouse(b ebiten.MouseButton) Button { return Button(-1 - b) }

func (b Button) mouse() ebiten.MouseButton { return ebiten.MouseButton(-1 - b) }

func (b Button) isMouse() bool { return b < 0 }

// Keyboard returns the Buttons for some keys.
func Keyboard(list ...ebiten.Key) (buttons []Button) {
	for _, key := range list {
		buttons = append(buttons, Button(key))
	}
	return buttons
}

// bindable reports whether a key may be given an action. Esc always opens the menu, and a modifier counts by its side.
func bindable(key ebiten.Key) bool {
	return !slices.Contains([]ebiten.Key{ebiten.KeyEscape, ebiten.KeyShift, ebiten.KeyControl, ebiten.KeyAlt, ebiten.KeyMeta}, key)
}

// FirstPressed returns a button that went down during a frame and may be given an action, if any did.
func FirstPressed(in *widget.Input) (Button, bool) {
	i := slices.IndexFunc(in.Keys, bindable)
	if i >= 0 {
		return Button(in.Keys[i]), true
	}
	if len(in.Buttons) > 0 {
		return Mouse(in.Buttons[0]), true
	}
	return 0, false
}

func parseButton(text string) (Button, bool) {
	text = strings.ReplaceAll(text, " ", "")
	for i, m := range mouseButtons {
		if strings.EqualFold(text, m.name) {
			return Mouse(ebiten.MouseButton(i)), true
		}
	}
	var key ebiten.Key
	err := key.UnmarshalText([]byte(text))
	return Button(key), err == nil && bindable(key)
}

func (b Button) name() string {
	if b < 0 {
		return mouseButtons[b.mouse()].name
	}
	return ebiten.Key(b).String()
}

// Label returns what is printed on the button.
func (b Button) Label() string {
	if b < 0 {
		return mouseButtons[b.mouse()].label
	}
	return Label(ebiten.Key(b))
}

func (b Button) held() bool {
	if b < 0 {
		return ebiten.IsMouseButtonPressed(b.mouse())
	}
	return ebiten.IsKeyPressed(ebiten.Key(b))
}

// take reports whether the button went down during a frame, and uses that up.
func (b Button) take(in *widget.Input) bool {
	if b >= 0 {
		return in.Take(ebiten.Key(b)) && !slices.Contains(in.Repeats, ebiten.Key(b))
	}
	n := len(in.Buttons)
	in.Buttons = slices.DeleteFunc(in.Buttons, func(m ebiten.MouseButton) bool { return m == b.mouse() })
	return len(in.Buttons) < n
}
