package client

import (
	"cmp"
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/partial"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// presenter makes the one picture that a player sees out of the two timelines.
type presenter struct {
	game         *core.Game
	smoother     smoother
	leadSmoother smoother // of the past, while that is predicted
	flights      flights
	fader        fader
	handovers    handovers

	view      core.View         // handed out, so only Render may write to it
	viewTime  protocol.ViewTime // of view
	predicted float64           // the tick that was last shown, which never falls
	centre    core.Point        // where the player is or, while they are dead, last was
	partner   schema.Seat       // zero unless the screen has a second player
	beside    core.Point        // the same as centre, for them
	at        time.Time
	took      time.Duration // since the frame before

	past, ahead, spare []core.Item
	beforeLead         []core.Item
	unsmoothed         []core.Item // ahead, as the predictor has it
}

// timelines are the two moments that a frame is made from, and their times in ticks.
type timelines struct {
	past, ahead             picture.Moment
	interpolated, predicted float64
	guessed                 bool       // the past is beyond the newest snapshot, and predicted
	deferred                *delta.Set // the entities that nobody predicts; nil if there are none

	at     func(tick float64) picture.Moment // for a time between the two
	newest *schema.State
}

// begin starts a frame, and returns its view.
func (p *presenter) begin(now time.Time) *core.View {
	if !p.at.IsZero() {
		p.took = now.Sub(p.at)
	}
	p.at = now
	p.view.Events = p.view.Events[:0]
	return &p.view
}

// forgetTime lets the next frame be earlier than the last.
func (p *presenter) forgetTime() {
	p.predicted = 0
	p.flights = flights{}
	p.fader = fader{}
}

// restart drops what is left to ease, when prediction has started afresh.
func (p *presenter) restart() { p.smoother.reset() }

// absorb eases the picture from the present as it was predicted to how it is now. It returns the seats whose
// avatars have moved too far for that.
func (p *presenter) absorb(now time.Time, settings *core.Settings, before, after []core.Item) (snapped schema.Group) {
	limit := cmp.Or(p.game.SnapDistance, 4)
	if settings.NoSmoothing {
		limit = 0
	}
	p.smoother.fade(now)
	p.fader.noteRevision(after)
	return p.smoother.absorb(p.game, limit, before, after)
}

// absorbLead eases the past from how it was predicted, in beforeLead, to how it is now.
func (p *presenter) absorbLead(now time.Time, after picture.Moment) {
	p.spare = after.AppendItems(p.spare[:0], p.game.Schema)
	p.leadSmoother.fade(now)
	p.leadSmoother.absorb(p.game, cmp.Or(p.game.SnapDistance, 4), p.beforeLead, p.spare)
}

// present gives the view its items, and notes the view time that a shot at them would claim. A thin client draws only
// the past.
func (p *presenter) present(t timelines, seat schema.Seat, settings *core.Settings, thin bool) {
	v := &p.view
	s := p.game.Schema
	p.predicted = max(p.predicted, t.predicted)
	v.Predicted = p.predicted
	v.Interpolated = t.interpolated
	p.past = t.past.AppendItems(p.past[:0], s)
	if !thin {
		p.ahead = t.ahead.AppendItems(p.ahead[:0], s)
	}
	p.unsmoothed = append(p.unsmoothed[:0], p.ahead...)
	p.smoother.fade(p.at)
	p.leadSmoother.fade(p.at)
	if !settings.NoSmoothing {
		p.smoother.apply(p.ahead)
		p.leadSmoother.apply(p.past)
	}
	p.viewTime = protocol.ViewTime{
		From:     t.past.From.Tick,
		Span:     int(t.past.To.Tick - t.past.From.Tick),
		Fraction: min(max(int(math.Round(t.past.Fraction/protocol.FractionUnit)), 0), protocol.MaxFraction),
		Lead:     min(int(t.ahead.Fraction/protocol.FractionUnit), 255),
		Timeline: uint8(settings.Timeline),
		NoRewind: settings.NoRewind,
		Guessed:  t.guessed || len(p.leadSmoother.offsets) > 0,
	}
	if settings.NoPrediction || thin {
		p.viewTime.Timeline = uint8(core.Interpolated)
		v.Items = append(v.Items[:0], p.past...)
		picture.KeepOutOfWalls(v.Model, v.Items)
		return
	}
	// While the player is dead the centre stays where they were, so that nothing near jumps to the other timeline.
	for i := range p.ahead {
		it := &p.ahead[i]
		if it.IsAvatarOf(s, seat) {
			p.centre = it.At()
		}
		if p.partner != 0 && it.IsAvatarOf(s, p.partner) {
			p.beside = it.At()
		}
	}
	if t.deferred != nil {
		p.ahead, p.spare = partial.AppendAhead(p.spare[:0], p.ahead, p.past, t.deferred), p.ahead
	}
	screen := core.SeatRecord{Seat: seat, Timeline: settings.Timeline, LastAt: p.centre, Partner: p.partner, PartnerLastAt: p.beside}
	local := schema.GroupOf(seat, p.partner)
	v.Items = p.game.AppendPicture(v.Items[:0], p.past, p.ahead, &screen, v.Predicted-p.viewTime.Time())
	if !settings.NoSmoothing {
		p.handovers.ease(p.game, p.at, v.Items, p.past, p.ahead)
	}
	if settings.Timeline == core.ByDistance {
		v.Items = p.flights.draw(p, &t, local, v.Items)
	}
	v.Items = p.fader.draw(p.game, local, v)
	picture.KeepOutOfWalls(v.Model, v.Items)
}

// distanceToPlayers returns how far a place is from the nearer player at this screen.
func (p *presenter) distanceToPlayers(at core.Point) float64 {
	if p.partner != 0 {
		return min(at.Dist(p.centre), at.Dist(p.beside))
	}
	return at.Dist(p.centre)
}
