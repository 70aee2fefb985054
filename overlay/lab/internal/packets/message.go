// Package packets is the lab's account of the packets between a server and two clients, and the timeline that draws it.
package packets

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Names are those of the two players.
var Names = [2]string{"Ada", "Bo"}

// Kind says what a packet carries.
type Kind uint8

// The kinds.
const (
	Other Kind = iota // reliable messages or a heartbeat alone
	Inputs
	Snapshot
	Handshake
)

// Message is one packet, and what became of it.
type Message struct {
	Side  int // whose link it is on: an index into Names
	Way   link.Direction
	Kind  Kind
	Tick  schema.Tick // of the snapshot, or of the newest input
	Bytes int
	News  string // what it is the first to carry, if that stands out: a key, for instance

	Sent time.Duration
	Ends time.Duration // when it arrived or, until then, when it is expected
	Fate Fate
}

// Fate is how a message's journey went.
type Fate uint8

// The fates.
const (
	Flying Fate = iota
	Arrived
	Lost
)

func (m *Message) String() string {
	from, to := Names[m.Side], "the server"
	if m.Way == link.Down {
		from, to = to, from
	}
	what := m.contents()
	if m.News != "" {
		what += " (" + m.News + ")"
	}
	fate := "on its way"
	switch m.Fate {
	case Arrived:
		fate = fmt.Sprintf("arrived after %d ms", (m.Ends - m.Sent).Milliseconds())
	case Lost:
		fate = "lost"
	}
	return fmt.Sprintf("%s, from %s to %s, %d bytes: %s.", what, from, to, m.Bytes, fate)
}

func (m *Message) contents() string {
	switch m.Kind {
	case Inputs:
		return fmt.Sprintf("Inputs up to tick %d", m.Tick)
	case Snapshot:
		return fmt.Sprintf("Snapshot of tick %d", m.Tick)
	case Handshake:
		return "Handshake"
	}
	return "Reliable messages or a heartbeat"
}
