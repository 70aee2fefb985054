package dispute

import (
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file lays out what a server sends.

// maxListed is how many disputes a room holds: those of a round, those of the round before that are not ready yet, and those
// that can be watched.
const maxListed = 2*maxPerRoom + maxKept

// Entry is a line in a room's list of disputes.
type Entry struct {
	ID    uint64
	By    string // who marked it
	Round int    // zero in a game without rounds
	Ready bool   // it can be watched
	// Shooter and Target name the players whose screens it has. Either may be empty, and both are until it is ready.
	Shooter, Target string

	tick schema.Tick // of the mark
}

// ask asks one connection for a seat's screen, from one predicted tick to another.
type ask struct {
	id       uint64
	seat     schema.Seat
	from, to schema.Tick
}

// notice is all that a connection is to know of its room's disputes. Each supersedes the last.
type notice struct {
	inBreak  bool        // a round is over, and the next has not begun
	pausedAt schema.Tick // during a pause, the last tick of play
	entries  []Entry
	asks     []ask
}

func (n *notice) code(c *wire.Coder) {
	wire.Bool(c, &n.inBreak)
	wire.Uint(c, &n.pausedAt, 8)
	wire.Len(c, &n.entries, maxListed)
	for i := range n.entries {
		n.entries[i].code(c)
	}
	wire.Len(c, &n.asks, 2*maxListed)
	for i := range n.asks {
		a := &n.asks[i]
		wire.Uint(c, &a.id, 8)
		wire.Ranged(c, &a.seat, 1, schema.MaxSeat)
		wire.Uint(c, &a.from, 8)
		wire.Uint(c, &a.to, 8)
	}
}

func (e *Entry) code(c *wire.Coder) {
	wire.Uint(c, &e.ID, 8)
	wire.Int(c, &e.Round, 2)
	wire.Bool(c, &e.Ready)
	wire.Uint(c, &e.tick, 8)
	for _, name := range [...]*string{&e.By, &e.Shooter, &e.Target} {
		wire.String(c, name, protocol.MaxName)
		if c.Reading() {
			*name = words.Printable(*name, protocol.MaxName)
		}
	}
}

// shotName tells a verdict from all others. The zero value names none.
type shotName struct {
	shooter schema.Seat
	tick    schema.Tick
	id      uint64
}

// bundle is a dispute as it travels. One without a truth says that the server no longer has it.
type bundle struct {
	entry   Entry
	shot    shotName
	seats   [2]schema.Seat
	screens [2][]byte // each is empty unless it came, and was sound
	truth   []byte
}

func (b *bundle) code(c *wire.Coder) {
	b.entry.code(c)
	wire.Ranged(c, &b.shot.shooter, 0, schema.MaxSeat)
	wire.Uint(c, &b.shot.tick, 8)
	wire.Uint(c, &b.shot.id, 8)
	for i := range b.seats {
		wire.Ranged(c, &b.seats[i], 0, schema.MaxSeat)
		wire.Blob(c, &b.screens[i], maxScreen)
	}
	wire.Blob(c, &b.truth, maxTruth)
}

func encode(code func(*wire.Coder)) []byte {
	c := wire.Writer(nil)
	code(c)
	return c.Bytes()
}

func decode(data []byte, code func(*wire.Coder)) error {
	c := wire.Reader(data)
	code(c)
	return c.Finish()
}
