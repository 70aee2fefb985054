package replay

import (
	"slices"
	"sort"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	keptShots = 32 // in a frame
	// claimReach is how long before and after a shot the time that it claimed bends its shooter's picture.
	claimReach = 500 * time.Millisecond
	// heldTicks is how long the picture holds over missing ticks before it counts as stale.
	heldTicks = 2
	// pictureTicks is how long the frames before the one on show share a picture.
	pictureTicks = 6
)

// reconstruction makes frames, for one viewer, from a chunk of a server's recording. It also has the chunks on either side:
// a player sees the past, and the time that their next shot claims tells how far back.
type reconstruction struct {
	*header
	as         schema.Seat
	witness    visibility.Witness // for as, unless that is zero
	rows       ticks
	first, end int       // the chunk's own rows
	shots      []rowShot // of this chunk and the one before
	claims     []claim
	fired      []firedShot

	past, ahead []core.Item
}

// rowShot is a shot, with the tick on which it was judged.
type rowShot struct {
	tick schema.Tick
	core.Shot
}

// claim says that when the viewer's predicted timeline was at a tick, their lag was off its record by some ticks.
type claim struct{ tick, off float64 }

func (r *Recording) reconstructionAt(i int) *reconstruction {
	before := r.chunk(i - 1)
	here := r.chunk(i)
	after := r.chunk(i + 1)
	s := &reconstruction{header: &r.header, as: r.cache.as, rows: slices.Concat(before.records, here.records, after.records)}
	s.first = len(before.records)
	s.end = len(before.records) + len(here.records)
	s.witness = r.witness(s.rows.at)
	s.shots = slices.Concat(r.shotsOf(i-1), r.shotsOf(i))
	for _, rec := range s.rows {
		for _, shot := range rec.Shots {
			v := shot.Verdict
			if v.Shooter == s.as && v.AnswersPull() {
				tick := float64(v.Tick-1) + shot.Lead
				s.claims = append(s.claims, claim{tick, s.bounded(v.Asked()+shot.Lead) - s.recordedLag(tick)})
				if len(s.fired) < mostFired && v.Refusal == "" && v.Judged == v.Claimed && r.version >= 2 {
					s.fired = append(s.fired, firedShot{ShotRecord: shot, tick: tick})
				}
			}
		}
	}
	sort.SliceStable(s.claims, func(i, j int) bool { return s.claims[i].tick < s.claims[j].tick })
	return s
}

// witness answers for the seat that the recording is being watched as.
func (r *Recording) witness(at func(schema.Tick) *core.Record) visibility.Witness {
	past := visibility.Onlooker{Recorded: visibility.Recorded{Seat: r.cache.as, At: at}, Schema: r.Game.Schema}
	return visibility.Witness{Schema: r.Game.Schema, Seat: r.cache.as, Past: past}
}

// shotsOf returns the shots of a chunk that the viewer came to know of.
func (r *Recording) shotsOf(i int) []rowShot {
	ch, as := r.chunk(i), r.cache.as
	if ch.shots != nil {
		return ch.shots
	}
	witness := r.witness(func(t schema.Tick) *core.Record {
		if t < ch.records[0].State.Tick { // the shot was rewound into the chunk before
			return ticks(r.chunk(i - 1).records).at(t)
		}
		return ticks(ch.records).at(t)
	})
	ch.shots = []rowShot{}
	for _, rec := range ch.records {
		for _, record := range rec.Shots {
			shot := shotOf(record)
			if as != 0 {
				told, ok := witness.Shot(record, rec.State.Tick)
				if !ok || rec.Seat(as) == nil {
					continue
				}
				shot.Own = told.Verdict.Shooter == as
				shot.Seen = told.Seen
				shot.Verdict = told.Verdict
			}
			ch.shots = append(ch.shots, rowShot{rec.State.Tick, shot})
		}
	}
	return ch.shots
}

func shotOf(record core.ShotRecord) core.Shot {
	v := record.Verdict
	shot := core.Shot{Tick: v.Tick, Seen: record.Seen, Expected: v.Refusal == "", Verdict: v}
	allGone := shot.SeenHit() != nil
	for target := range shot.SeenHits() {
		allGone = allGone && target.Gone
	}
	shot.Lapsed = v.Refusal == core.RefusedDead || allGone
	return shot
}

// around returns the rows on either side of a tick, and how far it is from one to the other. Without both, it holds.
func (s *reconstruction) around(tick float64) (from, to *core.Record, fraction float64) {
	n := sort.Search(len(s.rows), func(i int) bool { return float64(s.rows[i].State.Tick) > tick })
	from = s.rows[max(n-1, 0)]
	if n == 0 || n == len(s.rows) || s.rows[n].State.Tick != from.State.Tick+1 {
		return from, from, 0
	}
	return from, s.rows[n], tick - float64(from.State.Tick)
}

// bounded keeps a lag within what the reconstruction holds, whatever a player has claimed.
func (s *reconstruction) bounded(lag float64) float64 {
	return min(max(lag, 0), float64(s.Game.Rate()))
}

func (s *reconstruction) recordedLag(tick float64) float64 {
	from, to, fraction := s.around(tick)
	a := from.Seat(s.as)
	b := to.Seat(s.as)
	if a == nil || b == nil {
		return 0
	}
	return s.bounded(lerp(float64(a.Lag), float64(b.Lag), fraction) * protocol.LagUnit)
}

// lag returns how many ticks behind the viewer saw others. At each of their shots it is exactly what that claimed.
func (s *reconstruction) lag(tick float64) float64 {
	lag := s.recordedLag(tick)
	reach := s.Game.Ticks(claimReach)
	n := sort.Search(len(s.claims), func(i int) bool { return s.claims[i].tick > tick })
	if n > 0 && n < len(s.claims) {
		reach = min(reach, s.claims[n].tick-s.claims[n-1].tick)
	}
	for _, c := range s.claims[max(n-1, 0):min(n+1, len(s.claims))] {
		lag += c.off * max(1-max(tick-c.tick, c.tick-tick)/reach, 0)
	}
	return s.bounded(lag)
}

// appendItems appends the world at a tick, as the viewer may know it.
func (s *reconstruction) appendItems(items []core.Item, tick float64) []core.Item {
	from, to, fraction := s.around(tick)
	moment := picture.Moment{From: &from.State, To: &to.State, Fraction: fraction}
	items = moment.AppendItems(slices.Grow(items, len(from.State.Entities)), s.Game.Schema)
	if s.as == 0 {
		return items
	}
	return s.witness.Items(items, from.State.Tick)
}

// describe gives a frame its times and status for a tick.
func (s *reconstruction) describe(f *core.Frame, tick float64) {
	rec, _, _ := s.around(tick)
	f.Players = rec.Players
	f.Took = s.Game.Duration(1)
	f.Predicted = tick
	f.Interpolated = tick
	me, _ := f.Player(s.as)
	seat := rec.Seat(s.as)
	stale := tick-float64(rec.State.Tick) > heldTicks || tick < float64(rec.State.Tick) || me.Away || seat == nil && s.as != 0
	f.Status = core.Status{Phase: core.Live, Stale: stale, Room: s.Room, Seat: s.as, MaxRewind: s.MaxRewind}
	if seat != nil {
		f.Interpolated = tick - s.lag(tick)
		f.Settings.Timeline = seat.Timeline
		f.Stats.RTT = me.Ping
	}
}

// paint gives a frame that has been described its picture.
func (s *reconstruction) paint(f *core.Frame) {
	near := s.firedNear(f.Predicted)
	s.paintStates(f)
	s.nudge(f, near)
}

func (s *reconstruction) paintStates(f *core.Frame) {
	rec, _, _ := s.around(f.Predicted)
	seat := rec.Seat(s.as)
	if seat == nil {
		f.Items = s.appendItems(nil, f.Predicted)
		s.past = nil
		return
	}
	s.past = s.appendItems(s.past[:0], f.Interpolated)
	s.ahead = s.appendItems(s.ahead[:0], f.Predicted)
	f.Items = make([]core.Item, 0, max(len(s.past), len(s.ahead))+1)
	f.Items = s.Game.AppendPicture(f.Items, s.past, s.ahead, seat, f.Predicted-f.Interpolated)
}

// frames returns one for each of the chunk's ticks. Pictures are most of what a seek costs, and only the last frame's
// is drawn, so these frames share theirs for a few ticks.
func (s *reconstruction) frames() []*core.Frame {
	frames := blanks[core.Frame](s.end - s.first)
	shots := make([]core.Shot, len(s.shots))
	known := 0
	for i, f := range frames {
		tick := s.rows[s.first+i].State.Tick
		for ; known < len(shots) && s.shots[known].tick <= tick; known++ {
			shots[known] = s.shots[known].Shot
		}
		f.At = s.timeOf(tick)
		f.Shots = shots[max(known-keptShots, 0):known:known]
		s.describe(f, float64(tick))
		if i%pictureTicks == 0 {
			s.paint(f)
		} else {
			f.Items = frames[i-1].Items
		}
	}
	s.deliver(frames)
	return frames
}

// deliver gives each event to the frame on which the viewer came to know of it.
func (s *reconstruction) deliver(frames []*core.Frame) {
	for _, rec := range s.rows[:s.end] {
		for _, e := range rec.Events {
			if s.as != 0 && (rec.Seat(s.as) == nil || !s.witness.Hears(&e, rec.State.Tick)) {
				continue
			}
			// As on a client, another's event waits until the picture of the past reaches it.
			due := float64(rec.State.Tick)
			if e.Seat != s.as && e.Among.Only() != s.as {
				due += max(s.recordedLag(due)-1, 0)
			}
			n := sort.Search(s.end, func(i int) bool { return float64(s.rows[i].State.Tick) >= due })
			if n >= s.first && n < s.end {
				frames[n-s.first].Events = append(frames[n-s.first].Events, e)
			}
		}
	}
}

// last returns the frame on show, for a time at or after that of a tick's frame, with all that an overlay explains.
func (s *reconstruction) last(before *core.Frame, at time.Duration) *core.Frame {
	f := &core.Frame{At: at}
	tick := s.tickOf(at)
	f.Shots = before.Shots
	if before.At == at {
		f.Events = before.Events
	}
	s.describe(f, tick)
	s.paint(f)
	rec, _, _ := s.around(tick)
	f.Truth = &rec.State
	if s.as != 0 {
		f.Truth = &schema.State{}
		s.witness.View(f.Truth, rec.State.Tick)
	}
	authoritative := s.appendItems(nil, tick)
	spot := func(items []core.Item, of *core.Item) core.Spot {
		it := findItem(items, of.ID)
		if it != nil && it.Life == of.Life {
			return it.Spot(s.Game.Schema)
		}
		return core.Spot{}
	}
	for i := range f.Items {
		it := &f.Items[i]
		if s.Game.Schema.Kinds[it.Kind].Role >= schema.Prop {
			f.Bodies = append(f.Bodies, core.Body{
				ID: it.ID, Kind: it.Kind, Owner: it.Owner, Interpolated: spot(s.past, it), Authoritative: spot(authoritative, it),
			})
		}
	}
	return f
}
