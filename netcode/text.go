package netcode

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

// CleanText returns what a player wrote on one line, without anything that could steer a terminal or turn text around.
// It keeps the letters and emoji of any version of Unicode, with their joiners.
func CleanText(text string) string { return words.OneLine(text) }

// Harmless reports whether a text field should take a character. [CleanText] drops those that are not, or makes spaces of them.
func Harmless(r rune) bool { return core.Harmless(r) }
