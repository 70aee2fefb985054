package netcode

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// View is everything that drawing code needs for one frame.
type View struct {
	Status  Status
	Players []Player
	Items   []Item  // in id order; empty until the first snapshot
	Events  []Event // those that are due since the last frame; each comes once

	// The ticks that the two timelines show. Neither runs backward, except when the server's clock has fallen seconds
	// behind, as after its machine has slept: then both are set afresh.
	Predicted, Interpolated float64

	// The latest of each, oldest first.
	Tickets     []Ticket
	Shots       []Shot
	Corrections []Correction // the last may still grow

	Stats Stats
}

// Player returns the line of the roster for a seat.
func (v *View) Player(seat schema.Seat) (Player, bool) {
	for _, p := range v.Players {
		if p.Seat == seat {
			return p, true
		}
	}
	return Player{}, false
}

// Stats are a client's figures: gauges first, then counts since it started.
type Stats struct {
	RTT, Jitter      time.Duration
	LossUp, LossDown float64       // shares of the last 120 packets
	InputMargin      time.Duration // how early the last input reached the server; negative is late
	Delay            time.Duration // of interpolation
	DelayMargin      time.Duration // how far the newest snapshot is beyond what is drawn; negative is starved
	Replayed         int           // ticks, for the last snapshot
	ServerWork       time.Duration // the server's longest recent tick
	ServerLate       time.Duration // how late it started one

	Frames, FramesStarved    int64 // live frames, and those with no newer snapshot to blend toward
	Inputs, InputsMissed     int64 // live ticks of the seat, and those on which the server lacked its input
	Snapshots, SnapshotBytes int64
	Corrections              int64
	Resumes                  int64 // seats recovered over a new connection
}

// painter holds what Render reuses from frame to frame.
type painter struct {
	view          View           // handed out, so only Render may write to it
	timeForgotten bool           // the next frame may be earlier than view
	sight         protocol.Sight // of view
	lens          lens
	past, ahead   []Item
	unsmoothed    []Item // ahead, as the predictor has it
	before, after []Item // around a replay
	at            time.Time
	took          time.Duration
	inspector     inspector
}

// Render returns the picture for now. Call it once for each frame, at any rate, from one goroutine. The view is valid
// until the next call, and must not be changed.
func (c *Client) Render(now time.Time) *View {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.setTime(now)
	c.advance()
	x, v := &c.painter, &c.painter.view
	if !x.at.IsZero() {
		x.took = c.now.Sub(x.at)
	}
	x.at = c.now
	v.Events = v.Events[:0]
	if c.inputs.running() && c.predictor.base != 0 && c.status.Phase != Closed {
		c.paint()
		v.Events = c.effects.appendDue(v.Events, v.Interpolated, c.welcome.Seat)
		v.Corrections = append(v.Corrections[:0], c.predictor.blame.recent...)
	}
	v.Status, v.Players, v.Stats = c.currentStatus(), c.players, c.currentStats()
	v.Tickets = append(v.Tickets[:0], c.tickets.recent...)
	v.Shots = append(v.Shots[:0], c.shots...)
	return v
}

// Stats returns the client's figures.
func (c *Client) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.currentStats()
}

func (c *Client) currentStats() Stats {
	if c.conn != nil {
		path := c.conn.Stats()
		c.stats.RTT, c.stats.Jitter, c.stats.LossUp, c.stats.LossDown = path.RTT, path.Jitter, path.LossOut, path.LossIn
	}
	return c.stats
}

func (c *Client) paint() {
	x, s := &c.painter, c.game.Schema
	if x.timeForgotten {
		x.view.Predicted, x.view.Interpolated, x.timeForgotten = 0, 0, false
	}
	past, ahead := c.pastMoment(), c.aheadMoment()
	x.past = past.appendItems(x.past[:0], s)
	if !c.config.Thin {
		x.ahead = ahead.appendItems(x.ahead[:0], s)
	}
	x.unsmoothed = append(x.unsmoothed[:0], x.ahead...)
	c.smoother.fade(c.now)
	if !c.settings.NoSmoothing {
		c.smoother.apply(x.ahead)
	}
	timeline := c.settings.Timeline
	x.sight = protocol.Sight{
		From: past.from.Tick, Span: int(past.to.Tick - past.from.Tick),
		Fraction: int(math.Round(past.fraction / protocol.FractionUnit)),
		Lead:     min(int(ahead.fraction/protocol.FractionUnit), 255),
		Timeline: uint8(timeline), NoRewind: c.settings.NoRewind,
	}
	if c.settings.NoPrediction || c.config.Thin {
		x.sight.Timeline = uint8(Interpolated)
		x.view.Items = append(x.view.Items[:0], x.past...)
		return
	}
	// While the player is dead the lens stays where they were, so that nothing near jumps to the other timeline.
	x.lens = lens{c.game, c.welcome.Seat, timeline, x.lens.centre, x.view.Predicted - x.sight.Time()}
	x.lens.focus(x.ahead)
	x.view.Items = x.lens.merge(x.view.Items[:0], x.past, x.ahead)
}

// pastMoment reads the interpolated timeline.
func (c *Client) pastMoment() moment {
	v, newest := &c.painter.view, c.snapshots.newest()
	t := c.snapshots.time(c.local(), c.game.Ticks(c.settings.Delay))
	margin := float64(newest.Tick) - t
	c.stats.Delay, c.stats.DelayMargin = c.game.Duration(c.snapshots.delay()), c.game.Duration(margin)
	if c.status.Phase == Live {
		c.stats.Frames++
		if margin < 0 {
			c.stats.FramesStarved++
		}
	}
	if c.settings.NoInterpolation {
		v.Interpolated = max(v.Interpolated, float64(newest.Tick))
		return moment{from: newest, to: newest}
	}
	v.Interpolated = max(v.Interpolated, min(t, float64(newest.Tick+maxExtrapolation)))
	return c.snapshots.moment(v.Interpolated)
}

// aheadMoment reads the predicted timeline, which holds once it is a whole replay window past the newest snapshot.
func (c *Client) aheadMoment() moment {
	v, p, in := &c.painter.view, c.predictor, &c.inputs
	if p.head != in.committed || p.head == p.base+p.window || c.config.Thin {
		v.Predicted = max(v.Predicted, float64(p.head))
		return moment{from: &p.at(p.head).state, to: &p.at(p.head).state}
	}
	v.Predicted = max(v.Predicted, float64(in.committed)+in.fraction())
	return p.peek(in.pending.Input, in.fraction())
}
