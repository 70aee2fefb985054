package replay

import (
	"slices"
	"sort"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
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

// stage makes frames, for one viewer, from a chunk of a server's recording. It also has the chunks on either side:
// a player sees the past, and the time that their next shot claims tells how far back.
type stage struct {
	*header
	as         schema.Seat
	rows       []*netcode.Record
	first, end int       // the chunk's own rows
	shots      []rowShot // of this chunk and the one before
	claims     []claim

	past, ahead []netcode.Item
}

// rowShot is a shot, with the tick on which it was judged.
type rowShot struct {
	tick schema.Tick
	netcode.Shot
}

// claim says that when the viewer's predicted timeline was at a tick, their lag was off its record by some ticks.
type claim struct{ tick, off float64 }

func (r *Recording) stageAt(i int) *stage {
	before, here, after := r.chunk(i-1), r.chunk(i), r.chunk(i+1)
	s := &stage{header: &r.header, as: r.cache.as, rows: slices.Concat(before.records, here.records, after.records)}
	s.first, s.end = len(before.records), len(before.records)+len(here.records)
	s.shots = slices.Concat(before.shotsFor(s.as), here.shotsFor(s.as))
	for _, rec := range s.rows {
		for _, shot := range rec.Shots {
			if v := shot.Verdict; v.Shooter == s.as {
				tick := float64(v.Tick-1) + shot.Lead
				s.claims = append(s.claims, claim{tick, s.bounded(v.Asked()+shot.Lead) - s.recordedLag(tick)})
			}
		}
	}
	sort.SliceStable(s.claims, func(i, j int) bool { return s.claims[i].tick < s.claims[j].tick })
	return s
}

func (ch *chunk) shotsFor(as schema.Seat) []rowShot {
	if ch.shots != nil {
		return ch.shots
	}
	ch.shots = []rowShot{}
	for _, rec := range ch.records {
		for _, record := range rec.Shots {
			shot, seat := shotOf(record), rec.Seat(as)
			if as != 0 {
				shot.Own = record.Verdict.Shooter == as
				if seat == nil || !shot.Own && victimOf(record.Verdict) != as {
					continue
				}
				told := *record.Verdict
				known := func(p *netcode.Pose) bool { return p.ID == told.Trace.Hit || !seat.Hidden.Has(p.ID) }
				told.Trace.Censor(known)
				shot.Seen.Censor(known)
				shot.Verdict = &told
			}
			ch.shots = append(ch.shots, rowShot{rec.State.Tick, shot})
		}
	}
	return ch.shots
}

func shotOf(record netcode.ShotRecord) netcode.Shot {
	v := record.Verdict
	shot := netcode.Shot{Tick: v.Tick, Seen: record.Seen, Expected: v.Refusal == "", Verdict: v}
	target := shot.SeenHit()
	shot.Lapsed = v.Refusal == netcode.RefusedDead || target != nil && target.Gone
	return shot
}

func victimOf(v *netcode.Verdict) schema.Seat {
	if hit := v.Trace.Pose(v.Trace.Hit); hit != nil {
		return hit.Owner
	}
	return 0
}

// around returns the rows on either side of a tick, and how far it is from one to the other. Without both, it holds.
func (s *stage) around(tick float64) (from, to *netcode.Record, fraction float64) {
	n := sort.Search(len(s.rows), func(i int) bool { return float64(s.rows[i].State.Tick) > tick })
	from = s.rows[max(n-1, 0)]
	if n == 0 || n == len(s.rows) || s.rows[n].State.Tick != from.State.Tick+1 {
		return from, from, 0
	}
	return from, s.rows[n], tick - float64(from.State.Tick)
}

// bounded keeps a lag within what the stage holds, whatever a player has claimed.
func (s *stage) bounded(lag float64) float64 { return min(max(lag, 0), float64(s.Game.Rate())) }

func (s *stage) recordedLag(tick float64) float64 {
	from, to, fraction := s.around(tick)
	a, b := from.Seat(s.as), to.Seat(s.as)
	if a == nil || b == nil {
		return 0
	}
	return s.bounded(lerp(float64(a.Lag), float64(b.Lag), fraction) * protocol.LagUnit)
}

// lag returns how many ticks behind the viewer saw others. At each of their shots it is exactly what that claimed.
func (s *stage) lag(tick float64) float64 {
	lag, reach := s.recordedLag(tick), s.Game.Ticks(claimReach)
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
func (s *stage) appendItems(items []netcode.Item, tick float64) []netcode.Item {
	from, to, fraction := s.around(tick)
	items = netcode.AppendItems(slices.Grow(items, len(from.State.Entities)), s.Game.Schema, &from.State, &to.State, fraction)
	if s.as == 0 {
		return items
	}
	seat, kept := from.Seat(s.as), 0
	for i := range items {
		it := &items[i]
		if !s.sent(seat, it.ID, it.Kind) {
			continue
		}
		for k, fields := 0, s.Game.Schema.Kinds[it.Kind].Fields; it.Owner != s.as && k < len(fields); k++ {
			if fields[k].OwnerOnly {
				it.Values[k] = 0
			}
		}
		if kept != i {
			items[kept] = *it
		}
		kept++
	}
	return items[:kept]
}

// sent reports whether a seat was sent an entity. One that is empty is shown the world without its players.
func (s *stage) sent(seat *netcode.SeatRecord, id schema.ID, kind uint8) bool {
	if seat == nil {
		return s.Game.Schema.Kinds[kind].Role != schema.Avatar
	}
	return !seat.Hidden.Has(id)
}

// describe gives a frame its times and status for a tick.
func (s *stage) describe(f *netcode.Frame, tick float64) {
	rec, _, _ := s.around(tick)
	f.Players, f.Took, f.Predicted, f.Interpolated = rec.Players, s.Game.Duration(1), tick, tick
	me, _ := f.Player(s.as)
	seat := rec.Seat(s.as)
	stale := tick-float64(rec.State.Tick) > heldTicks || tick < float64(rec.State.Tick) || me.Away || seat == nil && s.as != 0
	f.Status = netcode.Status{Phase: netcode.Live, Stale: stale, Room: s.Room, Seat: s.as, MaxRewind: s.MaxRewind}
	if seat != nil {
		f.Interpolated, f.Settings.Timeline, f.Stats.RTT = tick-s.lag(tick), seat.Timeline, me.Ping
	}
}

// paint gives a frame that has been described its picture.
func (s *stage) paint(f *netcode.Frame) {
	rec, _, _ := s.around(f.Predicted)
	seat := rec.Seat(s.as)
	if seat == nil {
		f.Items, s.past = s.appendItems(nil, f.Predicted), nil
		return
	}
	s.past, s.ahead = s.appendItems(s.past[:0], f.Interpolated), s.appendItems(s.ahead[:0], f.Predicted)
	f.Items = make([]netcode.Item, 0, max(len(s.past), len(s.ahead))+1)
	f.Items = s.Game.AppendPicture(f.Items, s.past, s.ahead, seat, f.Predicted-f.Interpolated)
}

// frames returns one for each of the chunk's ticks. Pictures are most of what a seek costs, and only the last frame's
// is drawn, so these frames share theirs for a few ticks.
func (s *stage) frames() []*netcode.Frame {
	frames := blanks[netcode.Frame](s.end - s.first)
	shots, known := make([]netcode.Shot, len(s.shots)), 0
	for i, f := range frames {
		tick := s.rows[s.first+i].State.Tick
		for ; known < len(shots) && s.shots[known].tick <= tick; known++ {
			shots[known] = s.shots[known].Shot
		}
		f.At, f.Shots = s.timeOf(tick), shots[max(known-keptShots, 0):known:known]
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
func (s *stage) deliver(frames []*netcode.Frame) {
	for i, rec := range s.rows[:s.end] {
		for _, e := range rec.Events {
			if s.as != 0 && !told(&e, s.as, rec, s.rows[max(i-1, 0)]) {
				continue
			}
			// As on a client, another's event waits until the picture of the past reaches it.
			due := float64(rec.State.Tick)
			if e.Seat != s.as && e.To != s.as {
				due += max(s.recordedLag(due)-1, 0)
			}
			if n := sort.Search(s.end, func(i int) bool { return float64(s.rows[i].State.Tick) >= due }); n >= s.first && n < s.end {
				frames[n-s.first].Events = append(frames[n-s.first].Events, e)
			}
		}
	}
}

// told reports whether a seat was sent an event of a tick.
func told(e *netcode.Event, to schema.Seat, rec, before *netcode.Record) bool {
	if e.To != 0 && e.To != to || rec.Seat(to) == nil {
		return false
	}
	if rec.State.Find(e.Subject) == nil {
		rec = before // it counts as seen if it was seen just before the event removed it
	}
	seat := rec.Seat(to)
	return e.Subject == 0 || seat != nil && rec.State.Find(e.Subject) != nil && !seat.Hidden.Has(e.Subject)
}

// last returns the frame on show, for a time at or after that of a tick's frame, with all that an overlay explains.
func (s *stage) last(before *netcode.Frame, at time.Duration) *netcode.Frame {
	f, tick := &netcode.Frame{At: at}, s.tickOf(at)
	f.Shots = before.Shots
	if before.At == at {
		f.Events = before.Events
	}
	s.describe(f, tick)
	s.paint(f)
	rec, _, _ := s.around(tick)
	f.Truth = &rec.State
	if s.as != 0 {
		f.Truth = &schema.State{Tick: rec.State.Tick}
		for _, e := range rec.State.Entities {
			if s.sent(rec.Seat(s.as), e.ID, e.Kind) {
				f.Truth.Entities = append(f.Truth.Entities, public(s.Game.Schema, e, s.as))
			}
		}
	}
	truth := s.appendItems(nil, tick)
	spot := func(items []netcode.Item, of *netcode.Item) netcode.Spot {
		if it := findItem(items, of.ID); it != nil && it.Life == of.Life {
			return it.Spot(s.Game.Schema)
		}
		return netcode.Spot{}
	}
	for i := range f.Items {
		if it := &f.Items[i]; s.Game.Schema.Kinds[it.Kind].Role >= schema.Prop {
			f.Bodies = append(f.Bodies, netcode.Body{
				ID: it.ID, Kind: it.Kind, Owner: it.Owner, Interpolated: spot(s.past, it), Authoritative: spot(truth, it),
			})
		}
	}
	return f
}

// public returns an entity as a seat may know it.
func public(s *schema.Schema, e schema.Entity, reader schema.Seat) schema.Entity {
	for i, fields := 0, s.Kinds[e.Kind].Fields; e.Owner != reader && i < len(fields); i++ {
		if fields[i].OwnerOnly {
			e.Fields[i] = 0
		}
	}
	return e
}
