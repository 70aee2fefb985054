// Package recorder records each round of a room to a file that outlasts a crash, and hands finished rounds to those who
// played in them. Of a game it knows only what a [Config] tells it.
package recorder

import (
	"bytes"
	"cmp"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// closeTimeout is how long a closing room waits for a disk that does not answer.
const closeTimeout = 5 * time.Second

// A part of an endless match lasts for longestPart, unless a player asks for it. It then ends once it is shortestPart long.
const (
	longestPart  = 3 * time.Minute
	shortestPart = 10 * time.Second
)

// Config is how all the rooms of a server are recorded.
type Config struct {
	Archive *replay.Archive // nil records nothing
	Owner   string          // tells apart servers that share a key and a folder
	Locked  bool            // the server has a password
	// Failed, if set, hears of each round that cannot be recorded. It runs on the room's goroutine, and must not block.
	Failed func(error)
	// Result, if set, is the kind of the events that give a round's results, on its last tick.
	Result *uint8

	Share bool   // players may download the last finished round, or the latest part, if they played in it
	Page  string // that serves the finished rounds, if any does
	// Copy makes what leaves the server of a round's file.
	Copy func(path string, reader Reader, limit int64) ([]byte, error)
	// Personal says that each seat's copy may differ.
	Personal bool
	// Embargo is for how long the file of a round that has ended stays unfinished, and so is given to nobody, unless the room
	// closes first.
	Embargo time.Duration
}

// Reader is who a shared copy is for.
type Reader struct {
	Page  string      // that the copy names, if any
	Seat  schema.Seat // zero for someone who has none
	After schema.Tick // up to which the seat was somebody else's
}

// ErrTooLarge is the error of a Config's Copy for a file beyond its limit.
var ErrTooLarge = errors.New("the recording is too large to share")

// Round is how far a room's match has come.
type Round struct {
	Number int
	WarmUp bool // which is not recorded
	Over   bool // from the tick that brings the results, until the next round starts
	Paused bool // the world stands still, which is recorded like any other tick
	// Endless says that the game has no rounds. Number is then ignored, and the recorder cuts the match into parts.
	Endless bool
}

// Recorder records one room. Its methods are for the room's rules.
type Recorder struct {
	config Config
	room   *server.Room
	game   *core.Game

	// nextID is that of the round to come. Checkpoints hold it beforehand, so a round that a crash undoes in its first moments
	// starts again under the same id, and leaves no second file.
	nextID  string
	running *roundRecording
	last    *roundRecording   // that has ended
	ending  []*roundRecording // those that have ended, and that a crash could still bring back
	writing []*roundRecording // those whose outcome is not known yet

	part int // the number of the latest part of an endless match; zero for a game with rounds

	vacated map[schema.Seat]schema.Tick // when each seat was last given up
	waiting []grant
	allowed [schema.MaxSeat + 1]schema.Tick // when each seat may next ask for a round
}

// New returns the recorder of a room.
func New(config Config, room *server.Room, game *core.Game) *Recorder {
	return &Recorder{config: config, room: room, game: game, vacated: map[schema.Seat]schema.Tick{}}
}

// meta describes what the room is playing now.
func (r *Recorder) meta() replay.Meta {
	return replay.Meta{Game: r.game, Setup: r.room.Setup(), Title: r.room.Title(), Room: r.room.Name(), MaxRewind: r.room.MaxRewind()}
}

// On reports whether rounds are recorded.
func (r *Recorder) On() bool { return r.config.Archive != nil }

// Add takes the tick that the room has just run. It is for a recorder that is On.
func (r *Recorder) Add(rec *core.PackedRecord, round Round) {
	r.record(rec, round)
	r.serveDownloads()
}

// roundRecording is the recording of one round.
type roundRecording struct {
	*replay.Round
	number   int
	link     []any // for the log, if a page serves it
	setup    []byte
	played   schema.Group
	granted  schema.Group // those who have asked for it, and were not refused
	began    schema.Tick
	wanted   bool           // a player waits for this part of an endless match
	ended    schema.Tick    // its last, once it has ended
	results  []resultMemory // of that tick, until the file is done
	restored bool           // it ended under an earlier server
	failed   bool
	copies   map[Reader]*roundFile // for those who have asked
}

// Close follows the end of the room. It waits a few seconds at most for the files to be written.
func (r *Recorder) Close() {
	for _, t := range r.writing {
		if r.room.Suspended() && (t == r.running || slices.Contains(r.ending, t)) {
			t.link = nil // it leads nowhere until the next server has finished the round
			t.Suspend()
		} else {
			t.Finish()
		}
	}
	timeout := time.NewTimer(closeTimeout)
	defer timeout.Stop()
	for _, t := range r.writing {
		select {
		case <-t.Done():
			r.report(t)
		case <-timeout.C:
			r.room.Log().Error("recording is unfinished, because the disk does not answer", "round", t.number, "round_id", t.ID)
			return
		}
	}
}

// record adds a tick to its round's recording, which ends with the tick that brings the results.
func (r *Recorder) record(rec *core.PackedRecord, round Round) {
	if round.Endless {
		round.Number = r.partOf(rec.Tick)
	}
	if r.running != nil && (r.running.number != round.Number || !bytes.Equal(r.running.setup, r.room.Setup())) {
		r.end(rec.Tick - 1)
	}
	if r.running == nil && !round.Over && !round.WarmUp {
		r.start(round.Number, r.nextID, 0)
		r.nextID = ""
	}
	if r.nextID == "" {
		r.nextID = replay.NewRoundID()
	}
	t := r.running
	if t != nil {
		t.Add(rec)
		t.played |= rec.Seats
		if round.Over {
			t.results = r.resultsIn(rec)
			r.end(rec.Tick)
		}
	}
	if r.room.Committed() {
		r.finish(rec, round)
	}
	r.writing = slices.DeleteFunc(r.writing, r.report)
}

// partOf returns the number of the part of an endless match that a tick belongs to.
func (r *Recorder) partOf(tick schema.Tick) int {
	t := r.running
	if t == nil {
		r.part++
		return r.part
	}
	length := tick - t.began
	due := length >= r.ticks(longestPart) || t.wanted && length >= r.ticks(shortestPart)
	if due || !bytes.Equal(t.setup, r.room.Setup()) {
		r.part++
	}
	return r.part
}

func (r *Recorder) ticks(d time.Duration) schema.Tick { return schema.Tick(r.game.Ticks(d)) }

// start starts a round's recording, or goes on with it after a tick.
func (r *Recorder) start(number int, id string, after schema.Tick) {
	meta := r.meta()
	meta.Round = number
	meta.RoundID = cmp.Or(id, replay.NewRoundID())
	meta.Page = r.config.Page
	meta.Locked = r.config.Locked
	r.running = r.follow(r.config.Archive.Continue(meta, r.origin(meta.RoundID), after), number)
	r.running.setup = meta.Setup
	r.running.began = r.room.CurrentTick()
	r.room.Log().Info("recording", "round", number, "round_id", r.running.ID)
}

func (r *Recorder) origin(id string) replay.Origin {
	return replay.Origin{Owner: r.room.KeyTag(r.config.Owner), PasswordTag: r.room.PasswordTag(id)}
}

// end notes that the running round had its last tick. Its file is finished only once a checkpoint holds that, so that
// nobody is given a round that could be played on.
func (r *Recorder) end(last schema.Tick) {
	t := r.running
	t.ended = last
	t.Flush()
	r.room.Commit()
	r.ending = append(r.ending, t)
	r.last = t
	r.running = nil
}

// finish finishes the files of the rounds that have ended, given the present tick.
func (r *Recorder) finish(rec *core.PackedRecord, round Round) {
	r.ending = slices.DeleteFunc(r.ending, func(t *roundRecording) bool {
		if t.restored && round.Over && round.Number == t.number {
			t.Add(r.withResults(rec, t.results)) // the file takes it only if the crash took its last tick
		}
		t.restored = false
		if rec.Tick-t.ended < r.ticks(r.config.Embargo) {
			return false
		}
		t.Finish()
		return true
	})
}

// report logs what has become of a recording, and reports whether it is done.
func (r *Recorder) report(t *roundRecording) (done bool) {
	log := func() *slog.Logger { return r.room.Log().With("round", t.number, "round_id", t.ID) }
	if !t.Report(log, t.link...) {
		return false
	}
	_, err := t.Wait()
	t.failed = err != nil
	t.results = nil
	if t.failed && r.config.Failed != nil {
		r.config.Failed(err)
	}
	return true
}

// follow returns a recording that has just been begun, and keeps track of it until it is done.
func (r *Recorder) follow(round *replay.Round, number int) *roundRecording {
	t := &roundRecording{Round: round, number: number, played: schema.GroupOf(), granted: schema.GroupOf()}
	if r.config.Page != "" {
		t.link = []any{"link", weblink.Link{Round: t.ID}.On(r.config.Page)}
	}
	r.writing = append(r.writing, t)
	return t
}

// Forget keeps what a seat has earned from passing to whoever gets its number next.
func (r *Recorder) Forget(seat schema.Seat) {
	for _, t := range [...]*roundRecording{r.running, r.last} {
		if t != nil {
			t.played &^= 1 << seat
			t.granted &^= 1 << seat
		}
	}
	r.waiting = slices.DeleteFunc(r.waiting, func(g grant) bool { return g.seat == seat })
	r.allowed[seat] = 0
	if r.config.Personal && r.On() {
		r.vacated[seat] = r.room.CurrentTick()
	}
}
