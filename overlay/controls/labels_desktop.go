//go:build !js

package controls

import "github.com/hajimehoshi/ebiten/v2"

// printedOn returns what a key types, or "" if that is not known.
func printedOn(key ebiten.Key) string { return ebiten.KeyName(key) }
