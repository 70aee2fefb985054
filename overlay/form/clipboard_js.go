package form

import (
	"errors"
	"syscall/js"
)

// paste returns what the keys for pasting have just brought.
func paste() (string, error) { return js.Global().Get("hindsight").Call("pasted").String(), nil }

// Copy puts text on the clipboard. It works only just after a key or a click.
func Copy(text string) error {
	if !js.Global().Get("hindsight").Call("copy", text).Bool() {
		return errors.New("the browser has refused")
	}
	return nil
}

// whyNothingPasted says why nothing could be pasted.
func whyNothingPasted() string { return "nothing to paste" }
