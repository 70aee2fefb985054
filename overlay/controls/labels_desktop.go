//go:build !js

package controls

import (
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

// printed remembers what keys type, since Ebitengine waits for the main thread to answer, and a HUD asks in each frame.
var printed struct {
	sync.Mutex
	names map[ebiten.Key]string
	until int64 // the frame at which they are forgotten, so that a change of layout shows
}

// printedOn returns what a key types, or "" if that is not known.
func printedOn(key ebiten.Key) string {
	const keptFor = 60 // frames
	frame := ebiten.Tick()
	if frame == 0 { // the window may not be open yet
		return ebiten.KeyName(key)
	}
	printed.Lock()
	defer printed.Unlock()
	if frame >= printed.until {
		printed.names = map[ebiten.Key]string{}
		printed.until = frame + keptFor
	}
	name, known := printed.names[key]
	if !known {
		name = ebiten.KeyName(key)
		printed.names[key] = name
	}
	return name
}
