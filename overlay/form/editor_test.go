package form

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestEditing(t *testing.T) {
	press := func(keys ...ebiten.Key) widget.Input { return widget.Input{Keys: keys} }
	shift := func(keys ...ebiten.Key) widget.Input { return widget.Input{Keys: keys, Shift: true} }
	control := func(keys ...ebiten.Key) widget.Input { return widget.Input{Keys: keys, Control: true} }
	typing := func(text string) widget.Input { return widget.Input{Chars: []rune(text)} }
	const wales = "\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"
	const left, back = ebiten.KeyArrowLeft, ebiten.KeyBackspace
	for name, c := range map[string]struct {
		steps         []widget.Input
		want, showing string
	}{
		"the caret":          {[]widget.Input{typing("ac"), press(left), typing("b"), press(ebiten.KeyHome, ebiten.KeyDelete)}, "bc", ""},
		"a selection":        {[]widget.Input{typing("abcd"), shift(left, left), typing("x")}, "abx", ""},
		"a word":             {[]widget.Input{typing("one two "), control(back)}, "one ", ""},
		"a whole character":  {[]widget.Input{typing("ae\u0301"), press(back)}, "a", ""},
		"cut and paste":      {[]widget.Input{typing("ab"), shift(left), control(ebiten.KeyX), press(ebiten.KeyHome), control(ebiten.KeyV), {}}, "ba", ""},
		"a pasted line":      {[]widget.Input{control(ebiten.KeyV), {}}, "10.0.0.1", ""},
		"a flag, in pieces":  {[]widget.Input{typing(wales[:8]), typing(wales[8:])}, wales, ""},
		"a new emoji":        {[]widget.Input{typing("\U0001FAE9\u202e\x1b")}, "\U0001FAE9", ""},
		"too much":           {[]widget.Input{typing("0123456789abc")}, "0123456789", "cut to 10 characters"},
		"an arrow in Hebrew": {[]widget.Input{typing("\u05d0\u05d2"), press(ebiten.KeyArrowRight), typing("\u05d1")}, "\u05d0\u05d1\u05d2", ""},
		"a click in Hebrew":  {[]widget.Input{typing("\u05d1\u05d2"), {Pressed: true, Mouse: paint.Pt(290, 5)}, typing("\u05d0")}, "\u05d0\u05d1\u05d2", ""},
		"an input method":    {[]widget.Input{typing("a"), {Composing: "ni"}}, "a", "ni"},
		"a letter of AltGr":  {[]widget.Input{typing("x"), {Keys: []ebiten.Key{ebiten.KeyA}, Chars: []rune("ą"), Control: true, Alt: true}}, "xą", ""},
		"a click at the end": {[]widget.Input{typing("ab"), press(ebiten.KeyHome), {Pressed: true, Mouse: paint.Pt(290, 5)}, typing("c")}, "abc", ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			held := "10.0.0.1\r\n"
			readClipboard = func() (string, error) { return held, nil }
			writeClipboard = func(text string) error {
				held = text
				return nil
			}
			var ui widget.UI
			editor := Editor{Limit: 10}
			var text, shown string
			for _, in := range c.steps {
				ui.Begin(in, 300, 30, 1)
				editor.Edit(&ui, ui.Bounds(), &text, "", paint.Plain(16, paint.Bright))
				synctest.Wait()
			}
			for _, l := range ui.Labels() {
				shown += l.Text
			}
			if text != c.want || !strings.Contains(shown, c.showing) {
				t.Errorf("%s: got %q, shown as %q; want %q, with %q on show", name, text, shown, c.want, c.showing)
			}
		})
	}
}
