package netcode

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// inputMemory is how many ticks of input are kept, for replays and for timing their arrival.
	inputMemory = 256
	// repeatInputs is for how many ticks an input is repeated. One that fires is repeated until it is acknowledged,
	// so that even after an outage it gets a verdict.
	repeatInputs = 32
	// maxGuessedRTT bounds the round trip that the clock is set by before the server has timed an input. A stall can
	// spoil the measurement, and a clock that is behind leaps at once where one that is ahead can only slow down.
	maxGuessedRTT = 400 * time.Millisecond
)

// inputSender turns the player's controls into one input for each tick of a clock that runs ahead of the server.
type inputSender struct {
	clock     clock
	needs     needs
	committed schema.Tick // the newest input that is final; zero before the first snapshot
	preempted schema.Tick // up to here the server holds inputs from before the clock was set, and ignores new ones
	strayedAt time.Time   // since when every snapshot has been hopelessly far behind the clock

	pending protocol.Frame // for the next tick
	setAt   time.Time
	ring    [inputMemory]sentInput
	unacked []protocol.Frame
	written schema.Tick // the newest input given to KCP, when everything goes over it
}

type sentInput struct {
	tick  schema.Tick
	input schema.Input
	local float64 // when it was first sent
}

func (in *inputSender) running() bool { return in.committed != 0 }

func (in *inputSender) time() float64 { return in.clock.at + in.clock.offset }

// fraction returns how far the clock is into the tick after the committed one.
func (in *inputSender) fraction() float64 { return min(max(in.time()-float64(in.committed), 0), 1) }

func (in *inputSender) at(t schema.Tick) schema.Input {
	if s := &in.ring[t%inputMemory]; s.tick == t {
		return s.input
	}
	return schema.Input{}
}

// SetInput gives the state of the player's controls at now. Call it every frame, before Render. Pulses and triggers
// are kept until a tick takes them, and a trigger pull names the picture that Render last returned. If the calls
// stop, held controls go neutral. Input is ignored unless the client is live.
func (c *Client) SetInput(now time.Time, input schema.Input) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.setTime(now)
	c.advance()
	if c.status.Phase != Live {
		return
	}
	in, s := &c.inputs, c.game.Schema
	input = clampInput(s, input)
	pulled := s.Fires(in.pending.Input)
	for i, control := range s.Controls {
		momentary := control.Mode == schema.Pulse || control.Mode == schema.Trigger
		// A pulse that came with a trigger pull may be the point aimed at, and must stay with it.
		if !momentary || input[i] != 0 && (!pulled || in.pending.Input[i] == 0) {
			in.pending.Input[i] = input[i]
		}
	}
	in.setAt = c.now
	if !pulled && s.Fires(input) {
		in.pending.Sight = c.painter.sight
		if lead := c.painter.view.Predicted - float64(in.committed); lead < 0 { // a tick has passed since that picture
			in.pending.Sight.Lead = int(max(math.Round(lead/protocol.FractionUnit), protocol.MinLead))
		}
		c.pullTrigger(in.committed+1, input)
	}
}

// startInputClock makes a first guess, from the round trip, at how far to run ahead of a snapshot.
func (c *Client) startInputClock(snapshot schema.Tick) {
	const firstMargin = 3 // ticks
	path := c.conn.Stats()
	offset := float64(snapshot) + c.game.Ticks(min(path.RTT+2*path.Jitter, maxGuessedRTT)) + firstMargin - c.local()
	c.inputs.clock = clock{agility: 1, offset: offset, target: offset, at: c.local()}
	c.inputs.committed, c.inputs.preempted = schema.Tick(c.inputs.time())-1, c.header.Input
}

// strayed reports whether the clock has been so far ahead of new snapshots that the server drops its inputs, and for
// too long for those snapshots to have merely waited in a queue. That follows when the server's machine has slept.
func (c *Client) strayed(snapshot schema.Tick) bool {
	const patience = 300 * time.Millisecond
	in := &c.inputs
	if float64(in.committed-snapshot) < c.game.Ticks(c.rtt+maxEarly*3/4) {
		in.strayedAt = time.Time{}
		return false
	}
	if in.strayedAt.IsZero() || c.now.Sub(c.snapshotAt) > patience/2 {
		in.strayedAt = c.now
	}
	return c.now.Sub(in.strayedAt) > patience
}

// forgetTime sets both clocks afresh from the next snapshot. It is the one way in which drawn time can run backward.
func (c *Client) forgetTime() {
	c.log.Warn("the server's clock has fallen behind", "input", c.inputs.committed, "tick", c.header.Tick)
	c.inputs = inputSender{}
	c.snapshots.clock, c.snapshots.needs, c.snapshots.delays = clock{}, needs{}, needs{}
	c.painter.timeForgotten = true
	c.shots = slices.DeleteFunc(c.shots, func(s Shot) bool { return s.Tick > c.header.Tick }) // their ticks will come again
	c.predictor.restart(c.snapshots.newest())
}

// noteArrival takes the server's word on how early an input came.
func (c *Client) noteArrival(a protocol.Arrival) {
	in := &c.inputs
	if a.Input <= 0 || in.ring[a.Input%inputMemory].tick != a.Input {
		return
	}
	early := float64(a.Early) * protocol.EarlyUnit
	// Over KCP, inputs that an outage held up all arrive in the end. Their lateness says nothing about the path.
	if math.Abs(early) > 2*inputMemory || c.settings.Reliable && -early > c.game.Ticks(c.rtt)+lossCover {
		return
	}
	c.stats.InputMargin = c.game.Duration(early)
	in.needs.add(float64(a.Input) - in.ring[a.Input%inputMemory].local - early)
	in.clock.target = in.needs.enough()
	if in.needs.allAbove(in.clock.offset) {
		in.clock.leap()
	}
}

// commitInputs makes the input of each tick that the clock has passed final, and reports whether there was one.
func (c *Client) commitInputs() bool {
	in, local := &c.inputs, c.local()
	if behind := float64(c.header.Tick) - in.clock.read(local); behind > 0 {
		// The server is ahead of this clock, as after a sleep that it did not count.
		in.needs = needs{}
		in.clock.target = in.clock.offset + behind + c.game.Ticks(min(c.rtt, maxGuessedRTT)) + 2
		in.clock.leap()
	}
	due := schema.Tick(in.time())
	if due <= in.committed {
		return false
	}
	if c.status.Phase != Live || c.now.Sub(in.setAt) > holdInput {
		for i, control := range c.game.Schema.Controls {
			if control.Mode == schema.Held {
				in.pending.Input[i] = 0
			}
		}
	}
	for in.committed < due {
		in.committed++
		in.pending.Tick = in.committed
		in.ring[in.committed%inputMemory] = sentInput{in.committed, in.pending.Input, local}
		in.unacked = append(in.unacked, in.pending)
		in.pending = protocol.Frame{Input: standIn(c.game.Schema, in.pending.Input, true)}
		in.committed = max(in.committed, due-repeatInputs) // after a stall, the ticks between are long gone
	}
	in.unacked = slices.DeleteFunc(in.unacked, func(f protocol.Frame) bool {
		return f.Tick <= due-repeatInputs && !c.game.Schema.Fires(f.Input) || f.Tick < due-math.MaxInt16/2
	})
	// When trigger pulls crowd the packet, the plain inputs give way, oldest first.
	for len(in.unacked) > protocol.MaxFrames {
		i := max(slices.IndexFunc(in.unacked[:len(in.unacked)-1], func(f protocol.Frame) bool { return !c.game.Schema.Fires(f.Input) }), 0)
		in.unacked = slices.Delete(in.unacked, i, i+1)
	}
	return true
}

func (c *Client) acknowledgeInputs(newest schema.Tick) {
	c.inputs.unacked = slices.DeleteFunc(c.inputs.unacked, func(f protocol.Frame) bool { return f.Tick <= newest })
}

// copies returns how many times to send the packet that first carries an input. The server stands in for a held
// control that misses its tick, but a pulse or a trigger pull is gone for good, and they are rare enough to insure.
func (c *Client) copies(input schema.Input) int {
	if input != standIn(c.game.Schema, input, true) {
		return 2
	}
	return 1
}

func (c *Client) sendInputs() {
	in := &c.inputs
	m := protocol.Inputs{Reliable: c.settings.Reliable, Snapshot: c.header.Tick, Frames: in.unacked}
	code := func(w *wire.Coder) { m.Code(w, c.game.Schema, 0) }
	if !m.Reliable {
		in.written = 0
		c.message = protocol.Encode(c.message, protocol.TypeInputs, code)
		for range c.copies(in.at(in.committed)) {
			c.traffic.message(up, protocol.TypeInputs, transport.Message{Data: c.message})
			c.conn.Flush(c.now, c.message)
		}
		return
	}
	if !c.conn.Congested() {
		for len(m.Frames) > 0 && m.Frames[0].Tick <= in.written {
			m.Frames = m.Frames[1:]
		}
		in.written = in.committed
		c.write(c.conn, protocol.TypeInputs, code)
	}
	c.conn.Flush(c.now, nil)
}
