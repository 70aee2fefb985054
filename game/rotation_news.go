package game

import (
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode"
)

// This file tells a lobby which modes the evening has.

// EventRotation is repeated during a warm-up: RotationOf. It has its number once the program has started.
var EventRotation uint8

var rotationEvent eventKind[rotationModes]

type rotationModes struct {
	Names []byte `net:"max=1024"` // one on each line
}

// rotationNews is the line of the table that declares the event.
type rotationNews struct{}

func (rotationNews) enlist() []award { return nil }

func (rotationNews) declare(def *definition) {
	rotationEvent = declareEvent[rotationModes](def, "rotation")
	EventRotation = rotationEvent.number
}

// tellRotation names the modes of the programme once a second, for whoever has just come, if there are several.
func (r *rounds) tellRotation() {
	if r.programme == nil || r.state.Tick%TickRate != 0 {
		return
	}
	var names []string
	for _, mode := range r.programme.Modes() {
		names = append(names, mode.String())
	}
	if len(names) > 1 {
		tell(r.room, rotationEvent, netcode.Event{}, rotationModes{[]byte(strings.Join(names, "\n"))})
	}
}

// RotationOf reads an EventRotation. It returns each mode of the rotation once.
func RotationOf(e *netcode.Event) (modes []Mode) {
	told, _ := rotationEvent.Read(e)
	for name := range strings.SplitSeq(string(told.Names), "\n") {
		mode, err := ParseMode(name)
		if err == nil && !slices.Contains(modes, mode) {
			modes = append(modes, mode)
		}
	}
	return modes
}
