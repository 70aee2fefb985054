package client

import (
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// inputMemory is how many ticks of input are kept, for resimulating and for timing their arrival.
const inputMemory = 256

// inputHistory holds the inputs that are final, by remainder of the tick.
type inputHistory [inputMemory]sentInput

type sentInput struct {
	tick   schema.Tick
	input  schema.Input
	local  float64 // when it became final
	rested bool    // it was not sent until the next
}

// at returns the input of a tick, which is neutral if there was none. A server may name any tick.
func (h *inputHistory) at(t schema.Tick) schema.Input {
	if t < 0 {
		return schema.Input{}
	}
	if s := &h[t%inputMemory]; s.tick == t {
		return s.input
	}
	return schema.Input{}
}

// controls are what a predictor needs of the player's input.
type controls struct {
	history   *inputHistory
	committed schema.Tick  // the newest that is final
	preempted schema.Tick  // up to here the server ignores the history, since it holds older inputs
	pending   schema.Input // for the tick after committed
	withheld  schema.Tick  // how many of the final inputs are not shown yet, because of input delay
	fraction  float64      // of the first tick that is not shown whole, which has passed

	partner *partnerControls // nil unless there is one
}

// partnerControls are what a predictor needs for the second seat.
type partnerControls struct {
	controls
	header protocol.Snapshot // their part of the newest
}

// screenInputs are those of the first player and of any partner, for one tick.
type screenInputs [2]schema.Input

// at returns the final inputs of a tick.
func (in controls) at(t schema.Tick) screenInputs {
	if in.partner == nil {
		return screenInputs{in.history.at(t)}
	}
	return screenInputs{in.history.at(t), in.partner.history.at(t)}
}

// shown returns the newest tick that the picture has passed.
func (in controls) shown() schema.Tick { return in.committed - in.withheld }

// soFar returns the inputs of a tick up to the one after committed, whose inputs may still change.
func (in controls) soFar(t schema.Tick) screenInputs {
	if t <= in.committed {
		return in.at(t)
	}
	if in.partner == nil {
		return screenInputs{in.pending}
	}
	return screenInputs{in.pending, in.partner.pending}
}
