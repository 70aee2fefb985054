package visibility

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Killcam returns a record as the witness may be given it, to be played as another seat, the star. It holds what the
// witness was sent, and of the rest only the star's avatar and shots, with the star's public events on those ticks. It
// has no owner-only field or private event but the witness's own, and no input.
// A witness of seat zero is a spectator, who sees everything: it never stands for someone who knows less than a player.
// It makes that in out, whose memory it uses again.
func (w Witness) Killcam(out, rec *core.Record, star schema.Seat) {
	tick := rec.State.Tick
	*out = core.Record{State: out.State, Players: rec.Players, Seats: out.Seats[:0]}
	visible := w.Past.Visible(tick)
	var revealed schema.ID
	if avatar := w.Schema.Avatar(&rec.State, star); avatar != nil {
		revealed = avatar.ID
		visible.Add(revealed)
	}
	w.view(&out.State, tick, visible)

	var shown delta.Set
	for i := range out.State.Entities {
		shown.Add(out.State.Entities[i].ID)
	}
	for i := range rec.Seats {
		if seat := &rec.Seats[i]; seat.Seat == w.Seat || seat.Seat == star {
			kept := core.SeatRecord{Seat: seat.Seat, Lag: seat.Lag, Timeline: seat.Timeline, LastAt: seat.LastAt}
			for i := range shown {
				kept.Hidden[i] = seat.Hidden[i] & shown[i]
			}
			out.Seats = append(out.Seats, kept)
		}
	}
	for _, shot := range rec.Shots {
		if shot, ok := w.starsShot(shot, star, tick); ok {
			out.Shots = append(out.Shots, shot)
		}
	}
	for _, e := range rec.Events {
		ofShot := len(out.Shots) > 0 && e.Seat == star && public(&e) && e.Subject == revealed
		if ofShot || w.Hears(&e, tick) {
			e.ID = 0 // the gaps would count the events that are left out
			out.Events = append(out.Events, e)
		}
	}
}

// starsShot leaves out a refusal, which would tell of the star's secrets, and a ray that ends on a hidden body. A
// spectator gets everyone's shots.
func (w Witness) starsShot(shot core.ShotRecord, star schema.Seat, judged schema.Tick) (_ core.ShotRecord, ok bool) {
	v := *shot.Verdict
	if v.Shooter != star && w.Seat != 0 || v.Refusal != "" {
		return shot, false
	}
	own := w.Seat != 0 && w.Seat == v.Shooter
	if own && v.Kind() == core.VerdictRuling && !w.saw(judged, v.Trace.Hit) {
		return shot, false
	}
	// A record does not say which snapshots the star blended, so a body must have been in sight all along.
	since := Span{around(min(v.Claimed, v.Judged)).From, judged}
	v, ok = w.censor(&v, Sources{since, since}, judged)
	claimed := v
	if own {
		claimed.Shooter = 0 // a shooter is told what the judged ray hit, but not what the claimed one would have
	}
	seen, endsInView := w.Trace(shot.Seen, &claimed, Sources{since, since}, judged)
	if !endsInView {
		seen = v.Trace
	}
	v.Input = schema.Input{}
	return core.ShotRecord{Verdict: &v, Seen: seen, Lead: shot.Lead, Drift: shot.Drift}, ok
}
