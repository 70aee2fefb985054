package message

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// codeForm codes what a trace has that a ray lacks. It follows the poses.
func codeForm(c *wire.Coder, s *schema.Schema, t *core.Trace) {
	wire.Ranged(c, &t.Form, core.FormArc, core.FormSpread)
	wire.Float(c, &t.Width)
	c.Require(t.Width >= 0)
	wire.Len(c, &t.Rays, core.MaxRays)
	for i := range t.Rays {
		r := &t.Rays[i]
		codePoint(c, &r.To)
		if c.Flag(r.Hit != 0) {
			wire.Ranged(c, &r.Hit, 1, schema.MaxID)
			codePoint(c, &r.Clear)
		} else if c.Reading() {
			r.Clear = r.To
		}
	}
	victims := 0
	for i := range t.Poses {
		p := &t.Poses[i]
		codeOutcome(c, p)
		if c.Reading() {
			p.Avatar = s.Kinds[p.Kind].Role == schema.Avatar
		}
		if p.Hits > 0 {
			victims++
		}
	}
	c.Require(victims <= core.MaxVictims)
}

// codeOutcome codes what a hit that is no ray did to one body.
func codeOutcome(c *wire.Coder, p *core.Pose) {
	wire.Ranged(c, &p.Hits, 0, core.MaxRays)
	wire.Bool(c, &p.SeenHit)
	if p.Hits > 0 {
		return
	}
	wire.Float(c, &p.Miss)
	wire.Ranged(c, &p.Spared, core.WhyUnknown, core.WhyShort)
	wire.Ranged(c, &p.Blocker, 0, schema.MaxID)
	wire.Ranged(c, &p.Upset, core.WhyUnknown, core.WhyShort)
}
