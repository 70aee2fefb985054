//go:build !js

package form

import "github.com/atotto/clipboard"

// paste returns the text on the system's clipboard. It may take a while.
func paste() (string, error) { return clipboard.ReadAll() }

// Copy puts text on the system's clipboard. It may take a while.
func Copy(text string) error { return clipboard.WriteAll(text) }

// whyNothingPasted says why nothing could be pasted.
func whyNothingPasted() string {
	if clipboard.Unsupported {
		return "pasting needs xclip or xsel"
	}
	return "nothing to paste"
}
