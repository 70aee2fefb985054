package widget

import "github.com/hindsight/hindsight/overlay/paint"

// Field is a line of text for a phone's own keyboard to edit. The page shows it as a real text field, at the top of the
// screen where that keyboard cannot cover it.
type Field struct {
	Label  string
	Text   string // as it is when the field opens
	Submit string // what its button says, such as "Send"
	Note   string // under it, on what has gone wrong
	Secret bool
	// Switch makes a button of the label.
	Switch bool
}

// Typed is what has been done to a [Field] during a frame.
type Typed struct {
	Text      string // all of it, if it has Changed
	Changed   bool
	Submitted bool
	Closed    bool // without being submitted
	Switched  bool
}

// Keyboard is what a frame asks of a phone's own keyboard.
type Keyboard struct {
	// Field is open for as long as each frame sets it.
	Field *Field
	// Openers are where a tap is going to open a field. A browser raises its keyboard only during the tap itself, which is
	// over before the next frame.
	Openers []paint.Rect
}

// OpensKeyboard says that a tap in an area opens a [Field].
func (u *UI) OpensKeyboard(area paint.Rect) {
	u.Keyboard.Openers = append(u.Keyboard.Openers, area.Intersect(u.Clipped()))
}
