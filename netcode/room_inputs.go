package netcode

import (
	"math"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// holdInput is how long held controls go on without a word from the player.
	holdInput = 250 * time.Millisecond
	// maxEarly is how far ahead of its tick an input may come.
	maxEarly = 2 * time.Second
	// lossCover is the longest run of lost input packets, in ticks, that a client is asked to make up for by running
	// further ahead. Anything longer is an outage, and no margin would help.
	lossCover = 6
	// Verdicts on inputs that missed their tick: a second, and as a burst. No finger is that fast.
	lateVerdictRate = protocol.MaxFrames
)

// inputQueue holds a seat's inputs until their ticks. Each tick takes exactly one, so sending more gains nothing.
type inputQueue struct {
	queue    []queuedInput // in order of tick
	newest   schema.Tick
	last     schema.Input
	lastTick schema.Tick
	arrival  protocol.Arrival // to report in the next snapshot
	late     *rate.Limiter

	liveFrom      schema.Tick // the first input of this connection
	ticks, misses int64
}

type queuedInput struct {
	protocol.Frame
	early float64 // ticks from its arrival to its deadline
}

func (q *inputQueue) init(now schema.Tick) {
	q.newest, q.late = now, rate.NewLimiter(lateVerdictRate, lateVerdictRate)
}

func (q *inputQueue) remember(f *protocol.Frame) {
	if f.Tick > q.lastTick {
		q.last, q.lastTick = f.Input, f.Tick
	}
}

func (r *Room) receiveInputs(s *seat, m *protocol.Inputs, at time.Time) {
	q, p := &s.inputs, s.peer
	p.reliable = m.Reliable
	if m.Snapshot > p.acked && p.first != 0 && m.Snapshot >= p.first && s.sightAt(m.Snapshot).sent {
		p.acked = m.Snapshot
	}
	arrived, reported := r.clock(at), false
	for _, f := range m.Frames {
		early := float64(f.Tick) - arrived
		if f.Tick <= q.newest || early > r.game.Ticks(maxEarly) {
			continue
		}
		q.newest = f.Tick
		if f.Tick > r.state.Tick || r.game.Schema.Fires(f.Input) && q.late.AllowN(r.now, 1) {
			q.queue = append(q.queue, queuedInput{f, early})
		} else {
			q.remember(&f) // too late for its tick, but the best guess at the ones to come
		}
		// The oldest news in a packet had the narrowest escape.
		if !reported && f.Tick >= m.Frames[len(m.Frames)-1].Tick-lossCover {
			reported = true
			if a := (protocol.Arrival{Input: f.Tick, Early: int(math.Floor(early / protocol.EarlyUnit))}); q.arrival.Input == 0 || a.Early < q.arrival.Early {
				q.arrival = a
			}
			if q.liveFrom == 0 {
				q.liveFrom = f.Tick
			}
		}
	}
}

// Steer sets a bot's input for the next tick. Its shots are judged without rewinding.
func (r *Room) Steer(bot schema.Seat, input schema.Input) {
	if s := r.seat(bot); s != nil && s.bot {
		f := protocol.Frame{Tick: r.state.Tick + 1, Input: clampInput(r.game.Schema, input)}
		f.Sight = protocol.Sight{From: r.state.Tick, Timeline: uint8(Predicted)}
		s.inputs.queue = append(s.inputs.queue[:0], queuedInput{Frame: f})
	}
}

func clampInput(s *schema.Schema, input schema.Input) (clamped schema.Input) {
	for i, c := range s.Controls {
		clamped[i] = min(max(input[i], c.Min), c.Max)
	}
	return clamped
}

// takeInput returns a seat's input for a tick, or what stands in for it, and opens a verdict for each trigger pull
// up to that tick.
func (r *Room) takeInput(s *seat, tick schema.Tick) schema.Input {
	q, taken := &s.inputs, 0
	for ; taken < len(q.queue) && q.queue[taken].Tick <= tick; taken++ {
		in := &q.queue[taken]
		if r.game.Schema.Fires(in.Input) {
			r.openVerdict(s, in, tick)
		}
		q.remember(&in.Frame)
	}
	q.queue = slices.Delete(q.queue, 0, taken)
	live := !s.away && q.liveFrom != 0 && tick >= q.liveFrom
	if live {
		q.ticks++
		r.server.totals.inputs.Add(1)
	}
	if q.lastTick == tick {
		return q.last
	}
	s.missed = tick
	if live {
		q.misses++
		r.server.totals.missedInputs.Add(1)
	}
	return standIn(r.game.Schema, q.last, float64(tick-q.lastTick) <= r.game.Ticks(holdInput))
}

// standIn returns what is left of an input on later ticks.
func standIn(s *schema.Schema, last schema.Input, holding bool) (in schema.Input) {
	for i, c := range s.Controls {
		if c.Mode == schema.Sticky || c.Mode == schema.Held && holding {
			in[i] = last[i]
		}
	}
	return in
}
