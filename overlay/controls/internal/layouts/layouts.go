// Package layouts guesses a keyboard's layout from a few key presses, for browsers that do not tell it.
package layouts

import (
	"maps"
	"slices"
	"strings"
)

// Layout has what each key types, by the browser's code for the key's place, such as "KeyW" or "Semicolon".
type Layout map[string]string

// places are the keys of the four rows.
var places = strings.Fields(`
	Backquote Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal
	KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight
	KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote
	KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash`)

// known are the common layouts that move letters. The first is the likeliest where nothing speaks for another.
var known = []struct {
	languages []string // of the browsers that most likely have it
	rows      string
}{
	{nil, "`1234567890-=" + "qwertyuiop[]" + "asdfghjkl;'" + "zxcvbnm,./"},
	{[]string{"fr", "fr-FR", "fr-BE"}, "²&é\"'(-è_çà)=" + "azertyuiop^$" + "qsdfghjklmù" + "wxcvbn,;:!"},
	{[]string{"de", "de-DE", "de-AT"}, "^1234567890ß´" + "qwertzuiopü+" + "asdfghjklöä" + "yxcvbnm,.-"},
	{nil, "ё1234567890-=" + "йцукенгшщзхъ" + "фывапролджэ" + "ячсмитьбю."},
	{nil, "`1234567890[]" + "',.pyfgcrl/=" + "aoeuidhtns-" + ";qjkxbmwvz"}, // Dvorak
	{nil, "`1234567890-=" + "qwfpgjluy;[]" + "arstdhneio'" + "zxcvbkm,./"}, // Colemak
}

// Code returns the browser's code for a key that Ebitengine has named.
func Code(name string) string {
	if len(name) == 1 {
		return "Key" + name
	}
	return name
}

// Guess returns the known layout that agrees best with what some keys have typed, and failing that with the browser's language.
// Those keys keep what they have typed, so any other layout is learnt key by key.
func Guess(language string, typed Layout) Layout {
	var best Layout
	least := 0
	for _, candidate := range known {
		layout := Layout{}
		for i, r := range []rune(candidate.rows) {
			layout[places[i]] = string(r)
		}
		doubt := 0
		if !slices.Contains(candidate.languages, language) {
			doubt++
		}
		for code, letter := range typed {
			// Signs differ from country to country even where the letters are the same, so they say nothing.
			if strings.HasPrefix(code, "Key") && layout[code] != letter {
				doubt += 2
			}
		}
		if best == nil || doubt < least {
			best = layout
			least = doubt
		}
	}
	maps.Copy(best, typed)
	return best
}
