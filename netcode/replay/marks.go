package replay

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// MarkKind says what a Mark is for.
type MarkKind uint8

// The kinds of mark.
const (
	MarkEvent      MarkKind = iota
	MarkShot                // a trigger pull
	MarkCorrection          // only in a client's recording
	MarkDisconnect          // a player fell silent or quit, or the recorded client lost its server
	MarkGap                 // a server's recording has nothing from here until Mark.Until: it had stalled, or was down
)

// Mark is something to show on a timeline.
type Mark struct {
	At    time.Duration
	Kind  MarkKind
	Seat  schema.Seat   // whose doing it is
	Event *core.Event   // for MarkEvent: with the game's own kind and details
	Until time.Duration // for MarkGap
}

// Shot is a trigger pull in a recording.
//
// In a server's recording it always has a Verdict and is never Own. Seen is the ray in the picture that the shooter
// claimed, with the poses of that time, even if it was refused or judged at another. In a client's recording it is as
// that client last knew it, and lacks a Verdict if none had come by the end.
type Shot struct {
	// At is when the trigger was pulled: the frames up to then, as the shooter, end in the picture that they aimed at.
	// For a shot at a recorded client, it is when the news came.
	At time.Duration
	core.Shot

	players []core.Player
	world   *core.Geometry // may be nil
}

// Name returns who had a seat at the time of the shot.
func (s *Shot) Name(seat schema.Seat) string {
	for _, p := range s.players {
		if p.Seat == seat {
			return p.Name
		}
	}
	return fmt.Sprint("seat ", seat)
}

// Marks returns what happened, in order of time. The first call of Marks or Shots reads through the recording, which
// does not hold up Frames on another goroutine.
func (r *Recording) Marks() []Mark {
	r.scanned.Do(r.scanNotes)
	return r.marks
}

// Shots returns every trigger pull, refused ones too, in order of time.
func (r *Recording) Shots() []Shot {
	r.scanned.Do(r.scanNotes)
	return r.shots
}

// AimedAt returns the time of the picture on which a recorded client's player pulled the trigger for a tick, and reports
// whether the recording has that pull. After a slow frame it is well before the [Recording.TimeOf] that tick.
func (r *Recording) AimedAt(tick schema.Tick) (at time.Duration, found bool) {
	for _, shot := range r.Shots() {
		if r.client && shot.Tick == tick && isOwnPull(&shot.Shot) && !shot.Partner {
			return shot.At, true
		}
	}
	return 0, false
}

func (r *Recording) scanNotes() {
	const maxMarks = 1 << 20
	s := scanner{Recording: r, places: map[shotKey]int{}}
	work := 4*maxWeight + 16*r.size // far beyond what a real file of this size holds
	for i := range r.chunks {
		if work < 0 || len(r.marks) > maxMarks {
			r.noteDamage(fmt.Sprintf("It holds too much to list beyond %s.", clock(r.chunks[i].start)))
			break
		}
		ch := r.load(i, notesOnly)
		if slices.ContainsFunc(ch.frames, s.bringsSnap) { // only the bodies tell a respawn from a correction
			ch = r.load(i, withBodies)
		}
		work -= int64(ch.weight)
		for _, rec := range ch.records {
			s.record(rec)
		}
		for _, f := range ch.frames {
			s.frame(f)
		}
	}
	slices.SortStableFunc(r.marks, func(a, b Mark) int { return cmp.Compare(a.At, b.At) })
	slices.SortStableFunc(r.shots, func(a, b Shot) int { return cmp.Compare(a.At, b.At) })
}

// scanner finds marks and shots by what changes from row to row.
type scanner struct {
	*Recording
	players    []core.Player
	last       *core.Frame
	tick       schema.Tick     // of the last record
	correction uint64          // the newest
	places     map[shotKey]int // in shots; negative for one from before the recording
}

type shotKey struct {
	shooter schema.Seat
	tick    schema.Tick
	impact  uint64 // the id of the verdict, if it is of one
}

// keyOf tells a shot from all others. own is the seat of the client that knows of it, if any.
func keyOf(shot *core.Shot, own schema.Seat) shotKey {
	v := shot.Verdict
	switch {
	case v == nil:
		return shotKey{shooter: own, tick: shot.Tick}
	case !v.AnswersPull():
		return shotKey{v.Shooter, shot.Tick, v.ID}
	default:
		return shotKey{shooter: v.Shooter, tick: shot.Tick}
	}
}

func isOwnPull(shot *core.Shot) bool {
	return shot.Own && (shot.Verdict == nil || shot.Verdict.AnswersPull())
}

func (s *scanner) mark(at time.Duration, kind MarkKind, seat schema.Seat) {
	s.marks = append(s.marks, Mark{At: at, Kind: kind, Seat: seat})
}

func (s *scanner) common(at time.Duration, events []core.Event, players []core.Player) {
	for i := range events {
		s.marks = append(s.marks, Mark{At: at, Kind: MarkEvent, Seat: events[i].Seat, Event: &events[i]})
	}
	for _, p := range players[:fresh(s.players, players)] {
		wasPresent := func(old core.Player) bool { return old.Seat == p.Seat && !old.Away }
		if p.Away && p.Seat != s.seat && slices.ContainsFunc(s.players, wasPresent) {
			s.mark(at, MarkDisconnect, p.Seat)
		}
	}
	s.players = players
}

func (s *scanner) record(rec *core.Record) {
	if s.tick != 0 && rec.State.Tick > s.tick+1 {
		s.marks = append(s.marks, Mark{At: s.timeOf(s.tick), Kind: MarkGap, Until: s.timeOf(rec.State.Tick)})
	}
	s.tick = rec.State.Tick
	s.common(s.timeOf(rec.State.Tick), rec.Events, rec.Players)
	for _, shot := range rec.Shots {
		v := shot.Verdict
		at := min(max(s.Game.Duration(float64(v.Tick-1-s.origin)+shot.Lead), 0), s.summary.length)
		s.shots = append(s.shots, Shot{at, shotOf(shot), rec.Players, s.Geometry})
		s.mark(at, MarkShot, v.Shooter)
	}
}

// bringsSnap reports whether a frame has a correction that snapped, and that the scanner has not come to yet.
func (s *scanner) bringsSnap(f *core.Frame) bool {
	return slices.ContainsFunc(f.Corrections, func(k core.Correction) bool { return k.Snapped && k.ID > s.correction })
}

func (s *scanner) frame(f *core.Frame) {
	s.common(f.At, f.Events, f.Players)
	opening := s.last == nil
	if opening {
		s.last = &core.Frame{}
	}
	if f.Status.Phase >= core.Reconnecting && s.last.Status.Phase < core.Reconnecting && !opening {
		s.mark(f.At, MarkDisconnect, s.seat)
	}
	whose := func(partner bool) schema.Seat {
		if partner {
			return f.Status.Partner
		}
		return s.seat
	}
	for _, k := range f.Corrections[:fresh(s.last.Corrections, f.Corrections)] {
		if k.ID > s.correction && !opening && !f.IsMove(k, whose(k.Partner)) {
			s.mark(f.At, MarkCorrection, whose(k.Partner))
		}
		s.correction = max(s.correction, k.ID)
	}
	for _, shot := range f.Shots[:fresh(s.last.Shots, f.Shots)] {
		k := keyOf(&shot, whose(shot.Partner))
		i, known := s.places[k]
		switch {
		case known && i >= 0:
			s.shots[i].Shot = shot
		case known:
		case opening && shot.Verdict != nil:
			s.places[k] = -1
		default:
			at := f.At
			if isOwnPull(&shot) && !opening {
				at = s.last.At // a pull is aimed at the picture before the one that first has it
			}
			s.places[k] = len(s.shots)
			s.shots = append(s.shots, Shot{at, shot, f.Players, s.Geometry})
			s.mark(at, MarkShot, k.shooter)
		}
	}
	s.last = f
}
