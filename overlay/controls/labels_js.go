package controls

import (
	"encoding/json"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls/internal/layouts"
)

// guess is the keyboard's layout, as far as the key presses that the page's keys.js has noted tell.
var guess struct {
	notes  string
	layout layouts.Layout
}

// printedOn returns what a key types, or "" if that is not known.
func printedOn(key ebiten.Key) string {
	told := ebiten.KeyName(key)
	if told != "" {
		return told
	}
	notes := js.Global().Get("hindsightKeys").String()
	if guess.layout == nil || notes != guess.notes {
		var byCode map[string]string
		_ = json.Unmarshal([]byte(notes), &byCode) // there are none before the first press
		guess.notes = notes
		guess.layout = layouts.Guess(js.Global().Get("navigator").Get("language").String(), byCode)
	}
	return guess.layout[layouts.Code(key.String())]
}
