package protocol

import (
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// CommandsFit reports whether one message of inputs can hold these commands, and still be a datagram. The seats of
// a connection have equal shares of it.
func CommandsFit(s *schema.Schema, commands []Command, seats int) bool {
	const (
		headerBits   = 8 + 4 + tickBits + 1 + 32 // the type, and all that may come before Rests
		accountBits  = 160
		sightingBits = 76
		otherBits    = 160 // more than a command's tick and view time take
	)
	room := 8*MaxDatagram/seats - headerBits
	if len(commands) > MaxCommands {
		return false
	}
	longest := otherBits
	for i := range s.Controls {
		longest += 1 + wire.Width(s.Controls[i].Min, s.Controls[i].Max)
	}
	sightings := 0
	for i := range commands {
		sightings += len(commands[i].Seen.Sighted())
	}
	if len(commands)*longest+MaxAccounts*accountBits+sightings*sightingBits <= room {
		return true
	}
	c := wire.Writer(make([]byte, 0, MaxDatagram))
	m := Inputs{Commands: commands}
	m.Code(c, s, 0)
	return c.Pos() <= room
}
