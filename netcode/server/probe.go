package server

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// probe lets a client check its step against the server's. From a snapshot alone it could not: it knows neither the
// others' inputs nor what the rules did. So the server runs the step just as the client would, on the same view with one
// input, and sends the result, which as a delta takes a few bytes.
type probe struct {
	stepper *core.Stepper
	input   schema.Input
	// partnerInput is for a view that has a partner.
	partnerInput schema.Input
}

// write steps some entities of a tick, and encodes the input and what became of them.
func (p *probe) write(c *wire.Coder, x *snapshotEncoder, w visibility.Witness, tick schema.Tick, ids *delta.Set) {
	before, after := &x.probed[0], &x.probed[1]
	w.Part(before, tick, ids)
	after.CopyFrom(before)
	p.stepper.SetInput(w.Seat, p.input)
	protocol.CodeInput(c, w.Schema, &p.input)
	if w.Partner != 0 {
		p.stepper.SetInput(w.Partner, p.partnerInput)
		protocol.CodeInput(c, w.Schema, &p.partnerInput)
	}
	p.stepper.Run(after)
	w.Codec().Write(c, before, after)
}
