package match

import (
	"cmp"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// closeTimeout is how long a closing room waits for a disk that does not answer.
const closeTimeout = 5 * time.Second

// ReplayDir returns the folder for recordings within a data folder.
func ReplayDir(data string) string { return filepath.Join(data, "replays") }

// Meta describes a client's recording of frames like a view. It reports false until the map has come.
func Meta(view *netcode.View) (replay.Meta, bool) {
	world, ok := view.Model.(*game.World)
	if !ok {
		return replay.Meta{}, false
	}
	return replay.Meta{Game: game.New(), Setup: view.Setup, Title: world.Level.Name}, true
}

// Adapt makes a recording from any version of the arena play as this one's. Call it first, and then WorldOf.
func Adapt(r *replay.Recording) { r.Adapt(game.New().Schema) }

// WorldOf builds the world in which to draw a recording, once it has checked that the arena can read its states.
func WorldOf(info replay.Info) (*game.World, error) {
	arena := game.New()
	title, _, _ := strings.Cut(arena.Name, "/") // the version follows
	if !strings.HasPrefix(info.Game.Name, title+"/") || info.Game.Schema.Fingerprint() != arena.Schema.Fingerprint() {
		return nil, fmt.Errorf("the recording is of %q, whose states are not those of this game, %q", info.Game.Name, arena.Name)
	}
	parse := level.Parse
	if info.Game.Name == title+"/1" { // a clip of it may be in a later format
		parse = level.ParseVersion1
	}
	l, err := parse(info.Setup)
	if err != nil {
		return nil, fmt.Errorf("the recording's map cannot be shown: %w", err)
	}
	return game.NewWorld(l), nil
}

// matchRecorder records a room: each round to a file, and each kill for its victim.
type matchRecorder struct {
	room    *netcode.Room
	options *Options
	meta    func() replay.Meta
	archive *replay.Archive // nil if rounds are not recorded
	page    string          // that serves the finished ones, if any does
	locked  bool            // the server has a password

	// nextID is that of the round to come. Checkpoints hold it beforehand, so a round that a crash undoes in its first moments
	// starts again under the same id, and leaves no second file.
	nextID  string
	running *roundRecording
	last    *roundRecording   // that has ended
	ending  []*roundRecording // those that have ended, and that a crash could still bring back
	writing []*roundRecording // those whose outcome is not known yet
	killcams
	reruns reruns
	downloads
}

// roundRecording is the recording of one round.
type roundRecording struct {
	*replay.Round
	number   int
	link     []any // for the log, if a page serves it
	played   schema.Group
	ended    schema.Tick    // its last, once it has ended
	results  []resultMemory // of that tick, until the file is done
	restored bool           // it ended under an earlier server
	failed   bool
	copies   map[string]*roundFile // for those who have asked, by the page that each names
}

// Ticked implements netcode.Observer.
func (h *host) Ticked() {
	s := &h.recorder
	if s.archive == nil && !s.options.Killcams {
		return
	}
	rec := s.room.Record()
	if s.archive != nil {
		s.record(rec, h.Round())
		s.serveDownloads()
	}
	if s.options.Killcams {
		s.add(s.room, s.meta(), withoutChat(rec))
		s.reruns.add(s.room, s.meta(), s.recent, h.Round())
	}
}

// Closed implements netcode.Observer.
func (h *host) Closed() {
	s := &h.recorder
	for _, t := range s.writing {
		if s.room.Suspended() && (t == s.running || slices.Contains(s.ending, t)) {
			t.Suspend()
		} else {
			t.Finish()
		}
	}
	timeout := time.NewTimer(closeTimeout)
	defer timeout.Stop()
	for _, t := range s.writing {
		select {
		case <-t.Done():
			s.report(t)
		case <-timeout.C:
			s.room.Log().Error("recording is unfinished, because the disk does not answer", "round", t.number, "round_id", t.ID)
			return
		}
	}
}

// record adds a tick to its round's recording, which ends with the tick that brings the results.
func (s *matchRecorder) record(rec *netcode.Record, round game.Round) {
	if s.running != nil && s.running.number != round.Number {
		s.end(rec.State.Tick - 1)
	}
	if s.running == nil && !round.Over && round.Phase != game.WarmUp {
		s.start(round.Number, s.nextID, 0)
		s.nextID = ""
	}
	if s.nextID == "" {
		s.nextID = replay.NewRoundID()
	}
	if t := s.running; t != nil {
		t.Add(rec)
		for i := range rec.Seats {
			t.played = t.played.With(rec.Seats[i].Seat)
		}
		if round.Over {
			t.results = resultsIn(rec)
			s.end(rec.State.Tick)
		}
	}
	if s.room.Committed() {
		s.finish(rec, round)
	}
	s.writing = slices.DeleteFunc(s.writing, s.report)
}

// start starts a round's recording, or goes on with it after a tick.
func (s *matchRecorder) start(number int, id string, after schema.Tick) {
	meta := s.meta()
	meta.Round, meta.RoundID = number, cmp.Or(id, replay.NewRoundID())
	meta.Page, meta.Locked = s.page, s.locked
	s.running = s.follow(s.archive.Continue(meta, s.origin(meta.RoundID), after), number)
	s.room.Log().Info("recording", "round", number, "round_id", s.running.ID)
}

func (s *matchRecorder) origin(id string) replay.Origin {
	return replay.Origin{Owner: s.room.KeyTag(s.options.RecordOwner), PasswordTag: s.room.PasswordTag(id)}
}

// end notes that the running round had its last tick. Its file is finished only once a checkpoint holds that, so that
// nobody is given a round that could be played on.
func (s *matchRecorder) end(last schema.Tick) {
	t := s.running
	t.ended = last
	t.Flush()
	s.room.Commit()
	s.ending = append(s.ending, t)
	s.last, s.running = t, nil
}

// finish finishes the files of the rounds that have ended, given the present tick.
func (s *matchRecorder) finish(rec *netcode.Record, round game.Round) {
	for _, t := range s.ending {
		if t.restored && round.Over && round.Number == t.number {
			t.Add(withResults(rec, t.results)) // the file takes it only if the crash took its last tick
		}
		t.Finish()
	}
	s.ending = nil
}

// report logs what has become of a recording, and reports whether it is done.
func (s *matchRecorder) report(t *roundRecording) (done bool) {
	log := func() *slog.Logger { return s.room.Log().With("round", t.number, "round_id", t.ID) }
	if !t.Report(log, t.link...) {
		return false
	}
	_, err := t.Wait()
	t.failed, t.results = err != nil, nil
	if t.failed && s.options.RecordFailed != nil {
		s.options.RecordFailed(err)
	}
	return true
}

// follow returns a recording that has just been begun, and keeps track of it until it is done.
func (s *matchRecorder) follow(round *replay.Round, number int) *roundRecording {
	t := &roundRecording{Round: round, number: number, played: schema.GroupOf()}
	if s.page != "" {
		t.link = []any{"link", weblink.Link{Round: t.ID}.On(s.page)}
	}
	s.writing = append(s.writing, t)
	return t
}

// forget keeps what a seat has earned from passing to whoever gets its number next.
func (s *matchRecorder) forget(seat schema.Seat) {
	for _, t := range [...]*roundRecording{s.running, s.last} {
		if t != nil {
			t.played &^= 1 << seat
		}
	}
	s.due = slices.DeleteFunc(s.due, func(k *kill) bool { return k.victim == seat })
	s.waiting = slices.DeleteFunc(s.waiting, func(o order) bool { return o.seat == seat })
	s.allowed[seat] = 0
}
