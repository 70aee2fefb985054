package widget

import (
	"syscall/js"

	"github.com/hindsight/hindsight/overlay/paint"
)

// wheelNotch is what Ebitengine reports for one notch of the wheel. A browser counts in pixels.
const wheelNotch = 100

// read asks internal/web/bundle/page/touch.js, which sees what Ebitengine misses: a tap between two frames, and a finger that
// the system has taken away. A page of a game's own making has no such script.
func (s *touchScreen) read(in *Input, keyboard Keyboard, scale float64) {
	script := js.Global().Get("hindsightTouch")
	if !script.Truthy() {
		s.readEngine(in, scale)
		return
	}
	tellKeyboard(script, keyboard, scale)
	fingers := script.Call("takeFingers")
	for i := range fingers.Length() {
		f := fingers.Index(i)
		point := func(x, y string) paint.Point { return paint.Pt(f.Get(x).Float()/scale, f.Get(y).Float()/scale) }
		in.Touches = append(in.Touches, Touch{
			ID:     f.Get("id").Int(),
			From:   point("fromX", "fromY"),
			At:     point("x", "y"),
			Landed: f.Get("landed").Bool(),
			Lifted: f.Get("lifted").Bool(),
		})
	}
	if keyboard.Field == nil {
		return
	}
	typed := script.Call("takeTyped")
	in.Typed = Typed{
		Text:      typed.Get("text").String(),
		Changed:   typed.Get("changed").Truthy(),
		Submitted: typed.Get("submitted").Truthy(),
		Closed:    typed.Get("closed").Truthy(),
		Switched:  typed.Get("switched").Truthy(),
	}
}

func tellKeyboard(script js.Value, keyboard Keyboard, scale float64) {
	var openers []any
	for _, r := range keyboard.Openers {
		openers = append(openers, []any{r.X * scale, r.Y * scale, r.W * scale, r.H * scale})
	}
	var field any
	if f := keyboard.Field; f != nil {
		field = map[string]any{
			"label": f.Label, "text": f.Text, "submit": f.Submit, "note": f.Note, "secret": f.Secret, "switches": f.Switch,
		}
	}
	script.Call("setKeyboard", field, openers)
}
