package client

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/schema"
)

// repeatInputs is for how many ticks an input is repeated. One that fires is repeated until it is acknowledged, so that
// even after an outage it gets a verdict.
const repeatInputs = 32

// inputSender turns the player's controls into one input for each tick of a clock that runs ahead of the server, and
// repeats each until the server has it.
type inputSender struct {
	game *core.Game
	inputClock
	committed schema.Tick // the newest input that is final; zero before the first snapshot
	preempted schema.Tick // up to here the server may hold inputs from before the clock was set, and ignore new ones
	resetBy   schema.Tick // the snapshot on which the clock was set afresh, while older inputs may be on their way

	pending protocol.Command // for the next tick
	setAt   time.Time
	sent    inputHistory
	unacked []protocol.Command
	written schema.Tick // the newest input given to KCP, when everything goes over it
	filled  schema.Tick // the newest input that has been in a message
	// queuedPulls are trigger pulls that the server has acknowledged, and whose ticks it has yet to run.
	queuedPulls []protocol.Command
	pacer       transport.Pacer
	rest        rest
	shared      bool // each message holds another seat's inputs too
}

func (in *inputSender) running() bool { return in.committed != 0 }

// start begins to make inputs, from a first snapshot and a guess at the round trip.
func (in *inputSender) start(local float64, first *protocol.Snapshot, rtt time.Duration) {
	in.inputClock = newInputClock(in.game, local, first.Tick, rtt)
	in.committed = schema.Tick(in.time()) - 1
	in.preempted = max(in.preempted, first.Input)
}

// reset stops the sender until it is started on a snapshot. The inputs that it has sent may still reach the server.
func (in *inputSender) reset(snapshot schema.Tick) {
	*in = inputSender{game: in.game, shared: in.shared, preempted: max(in.preempted, in.committed), resetBy: snapshot}
}

// set takes the controls for the next tick. If they pull its trigger, it notes what was on the screen, whose predicted
// timeline showed a tick, and returns the tick of the pull.
func (in *inputSender) set(now time.Time, input schema.Input, view protocol.ViewTime, predicted float64) (tick schema.Tick, pulled bool) {
	s := in.game.Schema
	if in.committed < in.preempted { // the server would ignore a pulse or a pull, and give it no verdict
		input = protocol.FallbackInput(s, input, true)
	}
	already := s.Fires(in.pending.Input)
	for i, control := range s.Controls {
		momentary := control.Mode == schema.Pulse || control.Mode == schema.Trigger
		// A pulse that came with a trigger pull may be the point aimed at, and must stay with it.
		if !momentary || input[i] != 0 && (!already || in.pending.Input[i] == 0) {
			in.pending.Input[i] = input[i]
		}
	}
	in.setAt = now
	if already || !s.Fires(input) {
		return 0, false
	}
	in.pending.View = view
	if lead := predicted - float64(in.committed); lead < 0 { // a tick has passed since that picture
		in.pending.View.Lead = int(max(math.Round(lead/protocol.FractionUnit), protocol.MinLead))
	}
	return in.committed + 1, true
}

// account adds to the trigger pull that has just been set what it met on the screen.
func (in *inputSender) account(seen *core.Trace, items []core.Item, seat schema.Seat) {
	var a protocol.Account
	for i := range items {
		it := &items[i]
		if it.IsAvatarOf(in.game.Schema, seat) {
			a.Given = seen.From != seen.To || seen.Hit != 0
			a.From = [2]float64(it.Values[:2])
		}
	}
	if seen.Form == core.FormRay {
		noteTarget(&a, in.game.Schema, seen)
	} else {
		noteSightings(&a, in.game.Schema, seen)
	}
	in.pending.Seen = a
	accounts := 1
	for i := range slices.Backward(in.unacked) {
		if seen := &in.unacked[i].Seen; seen.Given {
			accounts++
			seen.Given = accounts <= protocol.MaxAccounts
		}
	}
}

// noteTarget gives an account the target of a ray.
func noteTarget(a *protocol.Account, s *schema.Schema, seen *core.Trace) {
	if target := seen.Pose(seen.Nearest); target != nil {
		a.Target = target.ID
		a.At = [2]float64{target.At.X, target.At.Y}
		a.Hit = seen.HitAvatar()
	}
	prop := seen.Pose(seen.Hit)
	if prop != nil && s.Kinds[prop.Kind].Contested {
		a.Target = prop.ID
		a.At = [2]float64{prop.At.X, prop.At.Y}
		a.Hit = true
	}
}

// noteSightings gives an account the targets of any other form: those that it struck, and then those that it came closest to.
func noteSightings(a *protocol.Account, s *schema.Schema, seen *core.Trace) {
	a.Shaped = true
	n := 0
	for _, p := range seen.Poses {
		if n < len(a.Sightings) && (p.Avatar || s.Kinds[p.Kind].Contested) {
			a.Sightings[n] = protocol.Sighting{ID: p.ID, Hit: p.Hits > 0, At: [2]float32{float32(p.At.X), float32(p.At.Y)}}
			n++
		}
	}
}

// commit makes the input of each tick that the clock has passed final, and reports whether there was one.
func (in *inputSender) commit(now time.Time, local float64, snapshot schema.Tick, rtt time.Duration, live bool) bool {
	due := in.advance(local, snapshot, rtt)
	if due <= in.committed {
		return false
	}
	in.commitUpTo(due, now, local, live)
	return true
}

// commitUpTo makes the input of each tick final, as far as one that is due.
func (in *inputSender) commitUpTo(due schema.Tick, now time.Time, local float64, live bool) {
	s := in.game.Schema
	if !live || now.Sub(in.setAt) > protocol.HoldInput {
		for i, control := range s.Controls {
			if control.Mode == schema.Held {
				in.pending.Input[i] = 0
			}
		}
	}
	for in.committed < due {
		in.committed++
		final := in.pending
		final.Tick = in.committed
		final.Input = in.settled(in.committed, final.Input)
		sent := &in.sent[in.committed%inputMemory]
		*sent = sentInput{tick: in.committed, input: final.Input, local: local}
		sent.rested = in.resting()
		in.unacked = append(in.unacked, final)
		in.pending = protocol.Command{Input: protocol.FallbackInput(s, in.pending.Input, true)}
		in.committed = max(in.committed, due-repeatInputs) // after a stall, the ticks between are long gone
	}
	in.unacked = slices.DeleteFunc(in.unacked, func(c protocol.Command) bool {
		return c.Tick <= due-repeatInputs && !s.Fires(c.Input) || c.Tick < due-math.MaxInt16/2
	})
	// When trigger pulls or wide controls crowd the packet, the plain inputs give way, oldest first.
	seats := 1
	if in.shared {
		seats = 2
	}
	for !protocol.CommandsFit(s, in.unacked, seats) {
		older := in.unacked[:len(in.unacked)-1]
		i := slices.IndexFunc(older, func(c protocol.Command) bool { return !s.Fires(c.Input) })
		if i < 0 {
			i = 0 // they are all pulls
		}
		in.unacked = slices.Delete(in.unacked, i, i+1)
	}
}

// due reports whether to send a message of which so many copies are wanted: not if it would be blocked, or the budget is
// short and nothing in it is urgent.
func (in *inputSender) due(copies int, now time.Time, blocked bool) bool {
	// The server times only the last few inputs of a message, so the clock could not allow for a longer wait.
	urgent := copies > 1 || in.committed-in.filled >= protocol.LossCover
	return !blocked && (urgent || in.pacer.Due(now))
}

// fill returns the inputs for a message that is about to go.
func (in *inputSender) fill(reliable bool) []protocol.Command {
	commands := in.unacked
	in.filled = in.committed
	if !reliable {
		in.written = 0
		return commands
	}
	for len(commands) > 0 && commands[0].Tick <= in.written {
		commands = commands[1:]
	}
	in.written = in.committed
	return commands
}

// copies returns how many times to send the packet that first carries the newest input. The server stands in for a
// held control that misses its tick, but a pulse or a trigger pull is gone for good, and they are rare enough to insure.
func (in *inputSender) copies() int {
	if isPress(in.game.Schema, in.sent.at(in.committed)) {
		return 2
	}
	return 1
}

// reconnect has what KCP held for the old connection written again. So are the queued pulls, which a server that has been
// restored never had.
func (in *inputSender) reconnect() {
	in.written = 0
	in.unacked = slices.Concat(in.queuedPulls, in.unacked)
	in.queuedPulls = nil
}

// untilNext returns how many ticks of local time will pass before the next input is due.
func (in *inputSender) untilNext() float64 {
	return min(in.clock.until(float64(in.committed+1))+1e-3, 2)
}

func (in *inputSender) controls() controls {
	passed := in.time() - float64(in.committed)
	return controls{
		history:   &in.sent,
		committed: in.committed,
		preempted: in.preempted,
		pending:   in.settled(in.committed+1, in.pending.Input),
		fraction:  min(max(passed, 0), 1),
	}
}
