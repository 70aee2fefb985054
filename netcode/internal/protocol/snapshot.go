package protocol

import (
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// MaxBaselineAge is how many ticks old a snapshot's baseline may be.
	MaxBaselineAge = 90
	// MaxCurrent is how many entities a snapshot may keep current, unless all of them would fit one packet whole. It
	// bounds what a server can make one step of prediction cost.
	MaxCurrent = 192
	// MaxTouches is how many Touches a snapshot may hold.
	MaxTouches = 8
	// EarlyUnit is the worth, in ticks, of one unit of Arrival.Early.
	EarlyUnit = 1.0 / 16
)

// Snapshot is what precedes the state in a snapshot message. A tick of zero means none.
type Snapshot struct {
	Tick     schema.Tick
	Baseline schema.Tick
	Scene    uint8       // the Serial of its scene; only if it has no baseline
	Input    schema.Tick // the newest input that the server has
	Arrival  Arrival

	// Evidence for the causes of corrections, since the baseline, so that it survives the loss of any snapshot.
	Missed  schema.Tick // the server last lacked the reader's input
	Ruled   schema.Tick // the rules last changed the reader's avatar
	Touches []Touch
	// The rules last changed the contested prop, and it last touched another body.
	PropRuled, PropTouched schema.Tick

	Partial bool // the delta is of the current entities only, and what is known of the deferred ones follows it
	// Probed says that the message ends in a probe: an input, and a delta from the current entities to what the server's
	// step makes of them with that input alone.
	Probed bool

	HasHealth bool
	Health    Health
}

// Arrival says how long before its tick an input came. The client sets its clock by it.
type Arrival struct {
	Input schema.Tick
	Early int
}

// Touch says when a body was last in the island of the reader's avatar. An ID of zero is a hidden body.
type Touch struct {
	ID   schema.ID
	Tick schema.Tick
}

// Health says how the server is doing, and its path to the reader.
type Health struct {
	Inputs, Missed int64 // live ticks of this seat, and those on which its input was lacking
	WorkMicros     int64 // the longest tick since the last report
	LateMillis     int64 // the latest start of one

	BudgetKbits, QueueMillis int64
	Full                     bool
}

// Code reads or writes the header. A reader widens the tick to the one nearest to near.
func (m *Snapshot) Code(c *wire.Coder, near schema.Tick) {
	if c.Flag(m.Baseline != 0) {
		shortTick(c, &m.Tick, near, deltaTickBits)
		m.Baseline = m.Tick - 1 - schema.Tick(c.Number(uint64(m.Tick-1-m.Baseline), 2))
		c.Require(m.Baseline != 0)
	} else {
		shortTick(c, &m.Tick, near, tickBits)
		m.Baseline = 0
		wire.Ranged(c, &m.Scene, 0, 255)
	}
	c.Require(m.Tick > 0)
	m.relative(c, &m.Input, 2)
	if c.Flag(m.Arrival.Input != 0) {
		m.Arrival.Input = m.Input - schema.Tick(c.Signed(int64(m.Input-m.Arrival.Input), 0))
		wire.Int(c, &m.Arrival.Early, 5)
	} else {
		m.Arrival = Arrival{}
	}
	// Most snapshots have none of the rest.
	evident := m.Missed != 0 || m.Ruled != 0 || len(m.Touches) > 0 || m.PropRuled != 0 || m.PropTouched != 0 || m.Partial
	more := c.Flag(evident || m.Probed || m.HasHealth)
	if more && c.Flag(evident) {
		m.codeEvidence(c)
		wire.Bool(c, &m.Partial)
	} else {
		m.Missed = 0
		m.Ruled = 0
		m.Touches = m.Touches[:0]
		m.PropRuled = 0
		m.PropTouched = 0
		m.Partial = false
	}
	m.Probed = more && c.Flag(m.Probed)
	m.HasHealth = more && c.Flag(m.HasHealth)
	if m.HasHealth {
		wire.Uint(c, &m.Health.Inputs, 12)
		wire.Uint(c, &m.Health.Missed, 2)
		wire.Uint(c, &m.Health.WorkMicros, 8)
		wire.Uint(c, &m.Health.LateMillis, 1)
		wire.Uint(c, &m.Health.BudgetKbits, 8)
		wire.Uint(c, &m.Health.QueueMillis, 2)
		wire.Bool(c, &m.Health.Full)
	}
}

func (m *Snapshot) codeAvatarEvidence(c *wire.Coder) {
	m.relative(c, &m.Missed, 3)
	m.relative(c, &m.Ruled, 3)
	wire.Len(c, &m.Touches, MaxTouches)
	for i := range m.Touches {
		wire.Ranged(c, &m.Touches[i].ID, 0, schema.MaxID)
		m.relative(c, &m.Touches[i].Tick, 2)
	}
}

func (m *Snapshot) codeEvidence(c *wire.Coder) {
	m.codeAvatarEvidence(c)
	if c.Flag(m.PropRuled != 0 || m.PropTouched != 0) {
		m.relative(c, &m.PropRuled, 3)
		m.relative(c, &m.PropTouched, 3)
	}
}

// relative codes an optional tick by its distance from the snapshot's.
func (m *Snapshot) relative(c *wire.Coder, t *schema.Tick, k int) {
	if c.Flag(*t != 0) {
		*t = m.Tick - schema.Tick(c.Signed(int64(m.Tick-*t), k))
	} else {
		*t = 0
	}
}
