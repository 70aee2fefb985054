package client

import (
	"cmp"
	"math"
	"math/bits"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// probe is what the server's step made of a snapshot with the inputs of one screen.
type probe struct {
	inputs screenInputs
	result schema.State
}

func (p *probe) read(r *wire.Coder, codec delta.Codec, from *schema.State) {
	protocol.CodeInput(r, codec.Schema, &p.inputs[0])
	if codec.Partner != 0 {
		protocol.CodeInput(r, codec.Schema, &p.inputs[1])
	}
	codec.Tally = nil // a probe is not among the fields of a profile
	p.result.Tick = from.Tick + 1
	codec.Read(r, from, &p.result)
}

// stepChecker runs the client's own step on each probe, and compares.
type stepChecker struct {
	schema  *schema.Schema
	stepper *core.Stepper
	last    time.Time
	slight  uint32 // a bit for each recent probe that differed only as rounding might
	state   schema.State
}

// check reports whether it ran the step, and returns the first difference that counts, if there is one.
func (k *stepChecker) check(now time.Time, seat, partner schema.Seat, from *schema.State, p *probe) (d core.Desync, checked bool) {
	const leastInterval, tolerated = 100 * time.Millisecond, 2
	if now.Sub(k.last) < leastInterval {
		return d, false
	}
	k.last = now
	k.slight <<= 1
	k.state.CopyFrom(from)
	k.stepper.SetInput(seat, p.inputs[0])
	if partner != 0 {
		k.stepper.SetInput(partner, p.inputs[1])
	}
	k.stepper.Run(&k.state)
	for i := range k.state.Entities {
		k.state.Entities[i] = visibility.Witness{Schema: k.schema, Seat: seat, Partner: partner}.Mask(&k.state.Entities[i])
	}
	for found := range picture.Differences(&k.state, &p.result) {
		if !k.rounding(found) {
			return found, true
		}
		d = cmp.Or(d, found)
	}
	// Processors that fuse multiplications differ by one unit on a rare tick. A step that is slightly wrong does so often.
	if d.Tick != 0 {
		k.slight |= 1
	}
	if bits.OnesCount32(k.slight) <= tolerated {
		d = core.Desync{}
	}
	return d, true
}

func (k *stepChecker) rounding(d core.Desync) bool {
	fields := k.schema.Kinds[d.Kind].Fields
	if d.Field < 0 || d.Field >= len(fields) || fields[d.Field].Blend == schema.Step {
		return false
	}
	f := &fields[d.Field]
	off := f.Difference(float64(d.Client)*f.Unit(), float64(d.Server)*f.Unit())
	return math.Abs(off) < 1.5*f.Unit()
}
