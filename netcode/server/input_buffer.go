package server

import (
	"cmp"
	"math"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/schema"
)

// lateVerdictRate limits verdicts on inputs that missed their tick: a second, and as a burst. No finger is that fast.
const lateVerdictRate = protocol.MaxCommands

// inputBuffer holds a seat's inputs until their ticks. Each tick takes exactly one, so sending more gains nothing.
type inputBuffer struct {
	game     *core.Game
	queue    []queuedInput   // in order of tick
	waiting  []queuedCommand // those of them that pull a trigger, with all that they say of it
	newest   schema.Tick
	last     schema.Input
	lastTick schema.Tick
	rest     restingTick
	applied  schema.Input             // on the last tick
	claimed  core.Sighting            // by that input, before the room had vouched for it
	history  ring.Ticks[schema.Input] // as applied
	pulse    schema.Input             // every pulse so far, in one input
	samples  int
	presses  int              // how many inputs have shown a hand at the controls
	arrival  protocol.Arrival // to report in the next snapshot
	late     *rate.Limiter
	pulls    []queuedCommand // scratch

	liveFrom      schema.Tick // the first input of this connection
	ticks, misses int64
}

// restingTick is one on which the client may send nothing, because its input is the one that would stand in for it.
type restingTick struct {
	tick  schema.Tick
	input schema.Input
}

// queuedInput takes a quarter of the room of its command.
type queuedInput struct {
	tick  schema.Tick
	input schema.Input
}

type queuedCommand struct {
	protocol.Command
	early float64 // ticks from its arrival to its deadline
}

func newInputBuffer(game *core.Game, tick schema.Tick) inputBuffer {
	return inputBuffer{
		game:    game,
		newest:  tick,
		history: make(ring.Ticks[schema.Input], 2*game.Rate()),
		late:    rate.NewLimiter(lateVerdictRate, lateVerdictRate),
	}
}

// reconnect stops the count of misses until an input has come over a new connection.
func (b *inputBuffer) reconnect() { b.liveFrom = 0 }

// receive takes the commands of one message, which arrived at a time in ticks, when the room had run up to done. It returns
// a tick that was taken for a resting one and has turned out to be missed, or zero.
func (b *inputBuffer) receive(m *protocol.Inputs, arrived float64, done schema.Tick, now time.Time) (missed schema.Tick) {
	commands, reported := m.Commands, false
	for i := range commands {
		c := &commands[i]
		early := float64(c.Tick) - arrived
		if c.Tick <= b.newest || early > b.game.Ticks(protocol.MaxEarly) {
			continue
		}
		b.newest = c.Tick
		if c.Tick > done || b.game.Schema.Fires(c.Input) && b.late.AllowN(now, 1) {
			b.enqueue(c, early)
		} else {
			b.remember(c.Tick, &c.Input) // too late for its tick, but the best guess at the ones to come
		}
		rested := b.rest == restingTick{c.Tick, c.Input}
		if c.Tick == b.rest.tick && !rested && c.Tick <= done {
			missed = c.Tick
			b.misses++
		}
		if m.Rests && c.Tick == commands[len(commands)-1].Tick {
			b.rest = restingTick{c.Tick + 1, protocol.FallbackInput(b.game.Schema, c.Input, true)}
		}
		// The oldest news in a packet had the narrowest escape.
		if !reported && !rested && c.Tick >= commands[len(commands)-1].Tick-protocol.LossCover {
			reported = true
			a := protocol.Arrival{Input: c.Tick, Early: int(math.Floor(early / protocol.EarlyUnit))}
			if b.arrival.Input == 0 || a.Early < b.arrival.Early {
				b.arrival = a
			}
			b.liveFrom = cmp.Or(b.liveFrom, c.Tick)
		}
	}
	return missed
}

// steer sets a bot's input for a tick, aimed at the present.
func (b *inputBuffer) steer(tick schema.Tick, input schema.Input) {
	view := protocol.ViewTime{From: tick - 1, Timeline: uint8(core.Predicted)}
	command := protocol.Command{Tick: tick, Input: protocol.ClampInput(b.game.Schema, input), View: view}
	b.queue = b.queue[:0]
	b.waiting = b.waiting[:0]
	b.enqueue(&command, 0)
}

func (b *inputBuffer) enqueue(c *protocol.Command, early float64) {
	b.queue = append(b.queue, queuedInput{c.Tick, c.Input})
	if b.game.Schema.Fires(c.Input) {
		b.waiting = append(b.waiting, queuedCommand{*c, early})
	}
}

func (b *inputBuffer) remember(tick schema.Tick, input *schema.Input) {
	if tick > b.lastTick {
		if isPress(b.game.Schema, b.last, *input) {
			b.presses++
		}
		b.last = *input
		b.lastTick = tick
	}
}

// takePulls uses up the commands as far as a tick, and returns those that pull a trigger, late ones too.
func (b *inputBuffer) takePulls(tick schema.Tick) []queuedCommand {
	taken := 0
	for ; taken < len(b.queue) && b.queue[taken].tick <= tick; taken++ {
		b.remember(b.queue[taken].tick, &b.queue[taken].input)
	}
	b.queue = slices.Delete(b.queue, 0, taken)

	pulled := 0
	for pulled < len(b.waiting) && b.waiting[pulled].Tick <= tick {
		pulled++
	}
	b.pulls = append(b.pulls[:0], b.waiting[:pulled]...)
	b.waiting = slices.Delete(b.waiting, 0, pulled)
	return b.pulls
}

// take follows takePulls. It returns the input for that tick, or the fallback if that was missed. The tick is counted
// only if the player is present, and their connection's inputs have begun.
func (b *inputBuffer) take(tick schema.Tick, present bool) (input schema.Input, missed, counted bool) {
	missed, counted = b.lastTick != tick, present && b.liveFrom != 0 && tick >= b.liveFrom
	b.applied = b.last
	if missed {
		b.applied = protocol.FallbackInput(b.game.Schema, b.last, float64(tick-b.lastTick) <= b.game.Ticks(protocol.HoldInput))
	}
	missed = missed && b.rest != restingTick{tick, b.applied}
	if protocol.HasPulse(b.game.Schema, &b.applied) {
		for i, value := range b.applied {
			b.pulse[i] = cmp.Or(value, b.pulse[i])
		}
	}
	if counted {
		b.ticks++
	}
	if counted && missed {
		b.misses++
	}
	*b.history.At(tick) = b.applied
	return b.applied, missed, counted
}

// takeSample returns an input to check a step with: by turns the latest, and one with every pulse that the player
// has used. Just after a pulse the rules often forbid another, so the latest input alone would seldom try one.
func (b *inputBuffer) takeSample() schema.Input {
	b.samples++
	if b.samples%2 == 0 {
		return b.applied
	}
	return cmp.Or(b.pulse, b.applied)
}

// report tells the client, in a snapshot's header, which inputs have come and how early.
func (b *inputBuffer) report(h *protocol.Snapshot) {
	h.Input = b.newest
	h.Arrival = b.arrival
	h.Health.Inputs = b.ticks
	h.Health.Missed = b.misses
	b.arrival = protocol.Arrival{}
}
