package form

import (
	"cmp"
	"strings"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Ask is Edit for a phone's own keyboard: it keeps a field open for this frame, and gives the text what has been typed
// there. It returns what else was done. The editor fills in the field's Text and Secret.
func (e *Editor) Ask(ui *widget.UI, field widget.Field, text *string) widget.Typed {
	typed := ui.Input.Typed
	if typed.Changed {
		l := line{Editor: e}
		l.replace(typed.Text)
		*text = strings.Join(l.chars, "")
	}
	field.Text = *text
	field.Secret = e.Secret
	field.Note = cmp.Or(e.note, field.Note)
	ui.Keyboard.Field = &field
	return typed
}

// typeByTouch opens a phone's keyboard on a tap in a text row's box, and keeps it open until the player is done.
func (f *Form) typeByTouch(label string, value *string, box paint.Rect, fresh Editor) {
	f.ui.OpensKeyboard(box)
	if f.ui.Clicked(box) {
		f.typing = value
		f.edited = value
		f.editor = fresh
		if f.Selected && fresh.Secret { // a password that was refused cannot be mended unseen
			*value = ""
		}
		f.Selected = false
	}
	if f.typing != value {
		return
	}
	typed := f.editor.Ask(f.ui, widget.Field{Label: label, Submit: "Done"}, value)
	if typed.Submitted || typed.Closed {
		f.typing = nil
	}
}
