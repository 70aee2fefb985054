package replay

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// ending codes the end of a trace of format 4: 0 for a ray, 1 for a ray that a wall stopped, and else one more than its
// form, followed by what a ray lacks.
func (c *coder) ending(s *schema.Schema, t *core.Trace, poses []core.Pose) {
	code := 0
	if t.Form != core.FormRay {
		code = 1 + int(t.Form)
	} else if t.Walled {
		code = 1
	}
	code = c.count(code, 1+int(core.FormSpread))
	set(c, &t.Walled, code == 1)
	if code <= 1 {
		return
	}
	set(c, &t.Form, core.Form(code-1))
	c.distance(&t.Width)
	c.require(t.Width >= 0)
	list(c, &t.Rays, core.MaxRays, func(r *core.Ray) {
		c.point(&r.To, t.From)
		c.id(&r.Hit)
		c.point(&r.Clear, r.To)
	})
	for i := 0; i < len(poses) && !c.failed; i++ {
		p := &poses[i]
		set(c, &p.Avatar, s.Kinds[p.Kind].Role == schema.Avatar)
		ranged(c, &p.Hits, 0, core.MaxRays)
		c.distance(&p.Miss)
		ranged(c, &p.Spared, core.WhyUnknown, core.WhyShort)
		c.id(&p.Blocker)
		c.flag(&p.SeenHit)
		ranged(c, &p.Upset, core.WhyUnknown, core.WhyShort)
	}
}

// distance codes a float32. A miss is told in centimetres, rounded up, so it keeps more digits than a place.
func (c *coder) distance(v *float64) {
	x := float64(math.Float32frombits(uint32(c.number(int64(math.Float32bits(float32(*v)))))))
	if c.reading && c.require(x-x == 0) {
		*v = x
	}
}
