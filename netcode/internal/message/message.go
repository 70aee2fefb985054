// Package message lays out the messages that carry types of package core, as package protocol does the rest. Each
// Code method reads or writes one.
package message

import (
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Event is an event, with what tells a client whether it may have had it already.
type Event struct {
	core.Event
	Shared bool // Move emitted it, so a client may have predicted it
	// Key, unless zero, is the same whenever this event is sent: again after a resume, or by a restored server that has
	// carried out the same request once more.
	Key       uint64
	Announced bool // the server wants a receipt for the key
}

// Code reads or writes the message.
func (e *Event) Code(c *wire.Coder) {
	wire.Uint(c, &e.Tick, 16)
	wire.Uint(c, &e.Kind, 2)
	wire.Ranged(c, &e.Seat, 0, schema.MaxSeat)
	wire.Ranged(c, &e.Subject, 0, schema.MaxID)
	wire.Bool(c, &e.OffRecord)
	codeGroup(c, &e.Among)
	wire.String(c, &e.Data, protocol.MaxData)
	wire.Bool(c, &e.Shared)
	if c.Flag(e.Key != 0) {
		wire.Uint64(c, &e.Key)
		wire.Bool(c, &e.Announced)
	}
}

// codeGroup codes who is told of an event. That is usually everyone, or one seat.
func codeGroup(c *wire.Coder, g *schema.Group) {
	if !c.Flag(*g != 0) {
		return
	}
	only := g.Only()
	if !c.Flag(only != 0) {
		wire.Uint64(c, (*uint64)(g))
		return
	}
	wire.Ranged(c, &only, 1, schema.MaxSeat)
	*g = schema.GroupOf(only)
}

// Roster lists a room's players.
type Roster []core.Player

// Code reads or writes the message.
func (r *Roster) Code(c *wire.Coder) {
	wire.Len(c, (*[]core.Player)(r), int(schema.MaxSeat))
	for i := range *r {
		p := &(*r)[i]
		wire.Ranged(c, &p.Seat, 1, schema.MaxSeat)
		codeText(c, &p.Name, protocol.MaxName)
		wire.Bool(c, &p.Bot)
		wire.Bool(c, &p.Away)
		codePing(c, &p.Ping)
	}
}

// CodePings reads or writes the pings alone. The reader must have the rest already.
func (r Roster) CodePings(c *wire.Coder) {
	for i := range r {
		codePing(c, &r[i].Ping)
	}
}

func codePing(c *wire.Coder, ping *time.Duration) {
	ms := uint16(min(ping.Milliseconds(), 9999))
	wire.Uint(c, &ms, 5)
	if c.Reading() {
		*ping = time.Duration(ms) * time.Millisecond
	}
}

// Verdict is a verdict of a game with a schema.
type Verdict struct {
	*core.Verdict
	Schema *schema.Schema
}

// Code reads or writes the message.
func (v Verdict) Code(c *wire.Coder) {
	wire.Uint(c, &v.ID, 8)
	wire.Ranged(c, &v.Shooter, 1, schema.MaxSeat)
	wire.Uint(c, &v.Tick, 16)
	protocol.CodeInput(c, v.Schema, &v.Input)
	codeText(c, &v.Refusal, protocol.MaxText)
	for _, t := range [2]*float64{&v.Claimed, &v.Judged} {
		age := float64(v.Tick) - *t
		wire.Float(c, &age)
		if c.Reading() {
			*t = float64(v.Tick) - age
		}
	}
	wire.Ranged(c, &v.Clamp, core.NotClamped, core.ClampedFuture)
	shaped := protocol.CodeTimeline(c, &v.Timeline, v.Refusal == "" && v.Trace.Form != core.FormRay)
	if v.Refusal == "" {
		codeTrace(c, v.Schema, &v.Trace)
		if shaped {
			codeForm(c, v.Schema, &v.Trace)
		}
		wire.Bool(c, &v.ViewKnown)
		wire.Bool(c, &v.SeenHit)
		wire.Ranged(c, &v.Target, 0, schema.MaxID)
		wire.Ranged(c, &v.Upset, core.WhyUnknown, core.WhyPropMissed)
		if c.Flag(v.Projectile != 0) {
			wire.Ranged(c, &v.Projectile, 1, schema.MaxID)
			wire.Bool(c, &v.Impact)
		} else if c.Flag(v.Ruling != "") {
			codeText(c, &v.Ruling, protocol.MaxRuling)
		}
	}
}

func codeTrace(c *wire.Coder, s *schema.Schema, t *core.Trace) {
	codePoint(c, &t.From)
	codePoint(c, &t.To)
	wire.Ranged(c, &t.Hit, 0, schema.MaxID)
	wire.Ranged(c, &t.Nearest, 0, schema.MaxID)
	wire.Float(c, &t.Miss)
	wire.Bool(c, &t.Walled)
	wire.Len(c, &t.Poses, core.MaxPoses)
	for i := range t.Poses {
		codePose(c, s, &t.Poses[i])
	}
}

func codePose(c *wire.Coder, s *schema.Schema, p *core.Pose) {
	wire.Ranged(c, &p.ID, 1, schema.MaxID)
	wire.Ranged(c, &p.Kind, 0, uint8(len(s.Kinds)-1))
	wire.Ranged(c, &p.Owner, 0, schema.MaxSeat)
	wire.Ranged(c, &p.Life, 0, 255)
	codePoint(c, &p.At)
	for _, v := range [...]*float64{&p.Angle, &p.Weight} {
		if c.Flag(*v != 0) {
			wire.Float(c, v)
		}
	}
	if c.Flag(p.Now != p.At) {
		codePoint(c, &p.Now)
	} else if c.Reading() {
		p.Now = p.At
	}
	wire.Bool(c, &p.Gone)
}

func codePoint(c *wire.Coder, p *core.Point) {
	wire.Float(c, &p.X)
	wire.Float(c, &p.Y)
}

// codeText codes text that will be shown, so that even a hostile server can send only printable characters.
func codeText(c *wire.Coder, s *string, limit int) {
	text := words.Printable(*s, limit)
	wire.String(c, &text, limit)
	if c.Reading() {
		*s = words.Printable(text, limit)
	}
}
