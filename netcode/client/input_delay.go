package client

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is input delay: the predicted timeline trails the input clock, while a press still shows at once.

// inputDelay is by how much the predicted timeline trails the input clock.
type inputDelay struct {
	ticks float64
	at    float64 // local time of the last change
}

// follow eases the delay toward a wanted one, so that the picture runs a little slow or fast. It ends at once.
func (d *inputDelay) follow(wanted, local float64) {
	const stretch = 0.05
	most := stretch * (local - d.at)
	d.at = local
	d.ticks += min(max(wanted-d.ticks, -most), most)
	if wanted == 0 {
		d.ticks = 0
	}
}

// apply holds back the time of some controls, which is that of the input clock.
func (d *inputDelay) apply(in *controls) {
	in.fraction -= d.ticks
	whole := max(math.Ceil(-in.fraction), 0)
	in.withheld = schema.Tick(whole)
	in.fraction += whole
}

// adjustDelay has the input delay follow the round trip.
func (c *Client) adjustDelay() {
	wanted := 0.0
	if !c.settings.NoInputDelay && !c.settings.NoPrediction && !c.config.Thin {
		newest := &c.snapshots.snapshots.newest().Current
		wanted = c.game.Ticks(c.game.InputDelay.For(newest, c.session.rtt))
		// A stall may have spoilt the round trip, and the picture must stay ahead of the snapshots.
		wanted = min(wanted, max(c.inputs.time()-float64(newest.Tick), 0)/2)
	}
	c.delay.follow(wanted, c.local())
	c.stats.InputDelay = c.game.Duration(c.delay.ticks)
}

// isPress reports whether an input has a pulse or a trigger pull.
func isPress(s *schema.Schema, input schema.Input) bool {
	return input != protocol.FallbackInput(s, input, true)
}

// anticipate follows a step of peek. It runs on through the inputs that are made and not yet shown, as far as the last press
// among them, and keeps only what each press does for its own seat: its events, whether it fires, and the avatar after it.
func (p *predictor) anticipate(in controls) {
	s := p.game.Schema
	last := in.committed + 1
	for last > p.ahead.Tick && !isPress(s, in.soFar(last)[0]) && !isPress(s, in.soFar(last)[1]) {
		last--
	}
	if last == p.ahead.Tick {
		return
	}
	p.trial.CopyFrom(&p.ahead)
	for p.trial.Tick < last {
		inputs := in.soFar(p.trial.Tick + 1)
		p.run(&p.trial, inputs)
		p.notePulls(p.trial.Tick, inputs)
		for n, who := range p.seats {
			if isPress(s, inputs[n]) {
				p.notePress(who)
			}
		}
	}
}

// notePress keeps what the last step of anticipate did for one seat.
func (p *predictor) notePress(who localSeat) {
	events, _ := p.stepper.Events()
	for _, e := range events {
		if e.Seat == who.seat {
			p.findings.events = append(p.findings.events, predictedEvent{e, p.epoch, p.epochBase})
		}
	}
	if avatar := who.avatar(&p.trial); avatar != nil {
		p.pressed = append(p.pressed, *avatar)
	}
}

// showWindUps gives a picture the wind-ups of some avatars as they will be once a press has been shown, so that each is seen
// to start at once.
func showWindUps(game *core.Game, items []core.Item, pressed []schema.Entity) {
	view := core.View{Items: items}
	for i := range pressed {
		e := &pressed[i]
		it := view.Item(e.ID)
		for _, w := range game.WindUps {
			if it != nil && it.Kind == w.Kind && e.Kind == w.Kind && it.Values[w.Field] == 0 {
				it.Values[w.Field] = float64(e.Fields[w.Field])
				it.Values[w.Field+1] = float64(e.Fields[w.Field+1])
			}
		}
	}
}
