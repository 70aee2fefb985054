package client

import (
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file keeps aiming true on a link whose round trip is beyond the server's rewind limit. A shot is then judged
// later than the moment that could be interpolated, so others are drawn at that later moment, predicted if need be.

// lead returns the tick at which to draw others for a shot at them to be judged on that tick. It never falls.
func (c *Client) lead() float64 {
	const age = 2 // ticks, of the picture by the time that a trigger is pulled at it
	s := &c.settings
	limit := c.game.Ticks(c.session.status.MaxRewind)
	led := c.presenter.view.Interpolated
	if c.stats.Lead == 0 {
		led = 0
	}
	switchedOff := s.NoLead || s.NoPrediction || s.NoInterpolation || s.NoRewind || s.Delay > 0
	partial := c.snapshots.snapshots.newest().isPartial // nobody predicts the far entities of a partial view
	if limit == 0 || c.config.Thin || switchedOff || partial {
		return led
	}
	// Going by the clocks, and not by the newest snapshot, lets the picture hold during an outage as it otherwise would.
	return max(led, c.interpolator.shown+c.inputs.clock.offset-c.interpolator.clock.offset-limit+age)
}

// momentAt returns the world at a tick, and whether that is predicted because no snapshot of it has come.
func (p *predictor) momentAt(tick float64, snapshots snapshots) (m picture.Moment, guessed bool) {
	if tick <= float64(p.base) || p.head == p.base || snapshots.newest().isPartial {
		return snapshots.moment(tick), false
	}
	from := min(schema.Tick(tick), p.head-1)
	fraction := min(tick-float64(from), 1)
	return picture.Moment{From: &p.ring.At(from).state, To: &p.ring.At(from + 1).state, Fraction: fraction}, true
}

// noteLead notes how others are drawn before a new snapshot is taken in, and returns what eases the change afterwards.
func (c *Client) noteLead() func() {
	shown := &c.presenter
	if c.stats.Lead == 0 || c.predictor.base == c.snapshots.header.Tick || shown.view.Interpolated <= float64(c.predictor.base) {
		return func() {}
	}
	before, _ := c.predictor.momentAt(shown.view.Interpolated, c.snapshots.snapshots)
	shown.beforeLead = before.AppendItems(shown.beforeLead[:0], c.game.Schema)
	return func() {
		after, _ := c.predictor.momentAt(shown.view.Interpolated, c.snapshots.snapshots)
		shown.absorbLead(c.now, after)
	}
}
