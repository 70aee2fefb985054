package server

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// keptVerdicts is how many of its own verdicts a seat gets again after a resume.
const keptVerdicts = 32

// courier encodes a room's reliable messages, and queues each for the viewers who may know of it.
type courier struct {
	schema *schema.Schema
	warn   func(what string, err error)

	// Scratch.
	coder wire.Coder
	told  core.Verdict
}

// encode returns a message that is valid until the next call, or nil if the game has put something unsendable in it.
func (c *courier) encode(t protocol.Type, code func(*wire.Coder)) []byte {
	encoded, err := protocol.Encode(&c.coder, t, code)
	if err != nil {
		c.warn("a message was not sent", err)
		return nil
	}
	return encoded
}

// write queues a reliable message for a viewer, which may be nil.
func (c *courier) write(now time.Time, v *viewer, t protocol.Type, code func(*wire.Coder)) {
	if v != nil {
		v.write(now, c.encode(t, code))
	}
}

func (c *courier) writeVerdict(now time.Time, v *viewer, verdict *core.Verdict) {
	if v != nil {
		v.write(now, c.encodeVerdict(verdict))
	}
}

func (c *courier) encodeVerdict(verdict *core.Verdict) []byte {
	return c.encode(protocol.TypeVerdict, message.Verdict{Verdict: verdict, Schema: c.schema}.Code)
}

func (c *courier) sendEvent(now time.Time, players []*player, e message.Event, hears func(visibility.Witness) bool) {
	encoded := c.encode(protocol.TypeEvent, e.Code)
	for _, p := range players {
		if p.viewer == nil || p.isPartner() {
			continue
		}
		if hears(p.viewpoint.witness()) || p.pair != nil && hears(p.partner.viewpoint.witness()) {
			p.viewer.write(now, encoded)
		}
	}
}

func (c *courier) sendVerdicts(now time.Time, players []*player, pulls []*pull, tick schema.Tick) {
	for _, v := range pulls {
		for _, p := range players {
			if p.bot {
				continue
			}
			if p.pair != nil && !p.isPartner() {
				c.sendPairVerdict(now, p.pair, v, tick)
			}
			told, ok := p.viewpoint.witness().Verdict(&v.Verdict, v.sources, tick)
			if !ok {
				continue
			}
			c.told = told // or it would be allocated for each player
			encoded := c.encodeVerdict(&c.told)
			if p.id == v.Shooter {
				p.verdicts = ring.Append(p.verdicts, keptVerdicts, slices.Clone(encoded))
			}
			if p.pair == nil && p.viewer != nil {
				p.viewer.write(now, encoded)
			}
		}
	}
}

func (c *courier) sendPairVerdict(now time.Time, to *pair, v *pull, tick schema.Tick) {
	told, ok := to.verdictFor(v, tick)
	if ok {
		c.writeVerdict(now, to.first.viewer, &told)
	}
}

// repeatNews gives a new connection what the last may have lost of a seat's.
func (c *courier) repeatNews(now time.Time, p *player) {
	for _, verdict := range p.verdicts {
		p.viewer.write(now, verdict)
	}
	c.repeatAnnouncements(now, p)
}

// repeatAnnouncements gives a new connection those that no earlier one has confirmed.
func (c *courier) repeatAnnouncements(now time.Time, p *player) {
	for i := range p.announcements {
		c.write(now, p.viewer, protocol.TypeEvent, p.announcements[i].Code)
	}
}

// show moves a viewer on to a stream, and reports whether it is there. While one map is still on its way the next must
// wait, or a slow link's backlog would overflow.
func (c *courier) show(now time.Time, v *viewer, s stream) bool {
	const mostWaiting = 16 << 10 // bytes
	if v.stream != s && v.conn.Allowance(now, v.reliable).Unsent <= mostWaiting {
		told, lacking := v.enter(s)
		c.write(now, v, protocol.TypeScene, told.Code)
		if lacking {
			c.write(now, v, protocol.TypeSetup, (*protocol.Setup)(&s.setup.packed).Code)
		}
	}
	return v.stream == s
}
