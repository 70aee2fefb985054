package protocol

import (
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// CommandsFit reports whether one message of inputs can hold these commands, and still be a datagram. The seats of
// a connection have equal shares of it.
func CommandsFit(s *schema.Schema, commands []Command, seats int) bool {
	const (
		headerBits   = 8 + 4 + tickBits + 1 + 32 + 1 // the type, and all that a snapshot and its Taken add
		listBits     = 32                            // more than the flags and the number of commands take
		gapBits      = 2*tickBits + 1                // the most that a command's tick takes
		viewBits     = 160                           // more than a view time takes
		accountBits  = 160
		sightingBits = 76
	)
	room := 8*MaxDatagram/seats - headerBits
	if len(commands) > MaxCommands {
		return false
	}
	// Nearly always they fit even at their longest, which is much quicker to work out than to write them.
	commandBits := gapBits + 2
	for i := range s.Controls {
		commandBits += 2 + wire.Width(s.Controls[i].Min, s.Controls[i].Max)
	}
	longest := listBits + len(commands)*commandBits
	for i := range commands {
		if command := &commands[i]; s.Fires(command.Input) {
			longest += viewBits + accountBits + len(command.Seen.Sighted())*sightingBits
		}
	}
	if longest <= room {
		return true
	}
	c := wire.Writer(make([]byte, 0, MaxDatagram))
	m := Inputs{Commands: commands}
	m.Code(c, s, 0)
	return c.Pos() <= room
}
