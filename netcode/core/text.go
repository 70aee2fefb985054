package core

import "github.com/hindsight/hindsight/netcode/internal/words"

// CleanName returns name as a server would accept it: printable, on one line, and cut to length between characters.
func CleanName(name string) string { return words.CutName(name, MaxNameLength) }

// Harmless reports whether a text field should take a character.
func Harmless(r rune) bool { return words.Harmless(r) }
